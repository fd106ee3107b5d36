//! Leaderboards, which keep each account's best score.

use vestibule_api::Player;

use super::require_account;
use crate::convert::{Name, table};
use crate::error::{Result, fault};
use crate::limits::STORE_COST;
use crate::records::Row;
use crate::resources::BoardRules;
use crate::vm::{Api, Env, Host};

const LONGEST_LABEL: usize = 48;

table! {
    /// One account's place on a leaderboard.
    output BoardRow {
        id: String,
        name: String,
        score: f64,
        label: String,
    }
}

pub(super) fn add<S: Host>(api: &mut Api<S>) {
    api.topic("Leaderboards");
    api.call(
        "vestibule.submit(board, player, score, label)",
        "Enters a score, which is shown as `label` if there is one. Returns its rank, if it is their \
         best and on the board.",
        |env, _, (Name(board), player, score, label): (Name, Player, f64, Option<String>)| {
            env.charge_request(STORE_COST)?;
            let rules = rules(env, &board)?;
            let mut label = label.unwrap_or_else(|| score.to_string());
            label.truncate(label.floor_char_boundary(LONGEST_LABEL));
            let row = Row { id: player.id(), name: player.name().to_owned(), score, label };
            let rank = enter(&mut rows(env, &board), &row, rules);
            let rank = rank.filter(|_| require_account(&player).is_ok());
            if rank.is_some() {
                env.plugin.shared.update(move |data| {
                    enter(data.boards.entry(board.clone()).or_default(), &row, rules);
                });
            }
            Ok(rank)
        },
    );
    api.call("vestibule.top(board)", "Its rows, the best first.", |env, _, Name(board): Name| {
        let rows = rows(env, &board).into_iter().take(rules(env, &board)?.rows);
        let row =
            |Row { id, name, score, label }| BoardRow { id: id.to_string(), name, score, label };
        Ok(Vec::from_iter(rows.map(row)))
    });
    api.call(
        "vestibule.clear(board, player)",
        "Takes one player off a board, or everyone.",
        |env, _, (Name(board), player): (Name, Option<Player>)| {
            env.charge_request(STORE_COST).and(rules(env, &board))?;
            let account = player.map(|player| player.id());
            env.plugin.shared.update(move |data| {
                let rows = data.boards.entry(board.clone()).or_default();
                rows.retain(|row| account.is_some_and(|id| id != row.id));
            });
            Ok(())
        },
    );
}

fn rules(env: &Env<'_>, board: &str) -> Result<BoardRules> {
    let rules = env.plugin.boards.lock().get(board).copied();
    rules.ok_or_else(|| fault(format!("`{board}` is not declared with `vestibule.leaderboard`")))
}

fn rows(env: &Env<'_>, board: &str) -> Vec<Row> {
    env.plugin.shared.get().boards.get(board).cloned().unwrap_or_default()
}

/// Returns its rank, from 1. Of equal scores, the earlier stays ahead.
fn enter(rows: &mut Vec<Row>, row: &Row, rules: BoardRules) -> Option<usize> {
    let beats = |other: &Row| match rules.is_lowest_best {
        true => row.score < other.score,
        false => row.score > other.score,
    };
    let place = rows.iter().position(beats).unwrap_or(rows.len());
    if place >= rules.rows || rows[..place].iter().any(|other| other.id == row.id) {
        return None;
    }
    rows.retain(|other| other.id != row.id);
    rows.insert(place, row.clone());
    rows.truncate(rules.rows);
    Some(place + 1)
}
