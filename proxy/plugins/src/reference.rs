//! Writes the type definitions for luau-lsp, and the reference, from the bindings.

use std::fmt::Write;

use crate::actors::{Plugin, PluginWorld};
use crate::convert::{Alias, Shape, Types};
use crate::testing::Harness;
use crate::vm::{Binding, Host};

/// A binding with its types.
struct Entry {
    binding: &'static Binding,
    /// Where it can be called, if not in every script.
    only_in: Option<&'static str>,
    /// Each as `name: type`, without `self`.
    parameters: Vec<String>,
    results: Vec<String>,
}

/// The contents of `vestibule.d.luau`.
pub fn type_definitions() -> String {
    let (entries, types) = collect();
    let mut out =
        "-- The types of Vestibule's interface for plugins. This file is generated.\n".to_owned();
    for (name, Alias { doc, shape }) in &types.0 {
        let _ = match shape {
            Shape::Union(union) => writeln!(out, "\n--- {doc}\nexport type {name} = {union}"),
            Shape::Table(fields) => {
                let fields = fields
                    .iter()
                    .map(|it| member(it.doc.trim(), &format!("{}: {},", it.name, it.kind)));
                writeln!(
                    out,
                    "\n--- {doc}\nexport type {name} = {{\n{}}}",
                    String::from_iter(fields)
                )
            }
            Shape::Class => {
                let members = entries.iter().filter(|it| it.binding.owner == *name);
                let members =
                    String::from_iter(members.map(|it| member(&it.doc(), &it.as_member())));
                writeln!(out, "\n--- {doc}\ndeclare extern type {name} with\n{members}end")
            }
        };
    }
    let mut tables = Vec::new();
    for entry in entries.iter().filter(|it| !it.binding.is_member()) {
        match entry.binding.owner {
            // Luau has its own.
            "" if entry.binding.name == "print" => {}
            "" => {
                _ = writeln!(
                    out,
                    "\n--- {}\ndeclare function {}",
                    entry.doc(),
                    entry.declaration(&[])
                )
            }
            table if !tables.contains(&table) => tables.push(table),
            _ => {}
        }
    }
    for table in tables {
        let members = entries.iter().filter(|it| it.binding.owner == table);
        let members = String::from_iter(members.map(|it| member(&it.doc(), &it.as_field())));
        let _ = writeln!(out, "\ndeclare {table}: {{\n{members}}}");
    }
    out
}

/// The contents of `docs/plugin-reference.md`.
pub fn reference() -> String {
    let (entries, types) = collect();
    let mut out = include_str!("reference.md").to_owned();
    let mut topics = Vec::new();
    for topic in entries.iter().map(|it| it.binding.topic) {
        if !topics.contains(&topic) {
            topics.push(topic);
            let _ = writeln!(out, "\n## {topic}\n\n| Call | What it does |\n|---|---|");
            for entry in entries.iter().filter(|it| it.binding.topic == topic) {
                let _ = writeln!(out, "| `{}` | {} |", entry.as_call(), entry.doc());
            }
        }
    }
    out += "\n## Types\n";
    for (name, Alias { doc, shape }) in &types.0 {
        let _ = writeln!(out, "\n### {name}\n\n{doc}");
        match shape {
            Shape::Class => {}
            Shape::Union(union) => _ = writeln!(out, "\n`{union}`"),
            Shape::Table(fields) => {
                out += "\n| Field | Type | |\n|---|---|---|\n";
                for it in fields {
                    let _ = writeln!(out, "| `{}` | `{}` | {} |", it.name, it.kind, it.doc.trim());
                }
            }
        }
    }
    out
}

fn collect() -> (Vec<Entry>, Types) {
    let (main, world) = (&Plugin::api().bindings, &PluginWorld::api().bindings);
    let is_in =
        |all: &[Binding], it: &Binding| all.iter().any(|other| other.signature == it.signature);
    let of_main = main.iter().map(|it| (it, (!is_in(world, it)).then_some("Only in `main.luau`.")));
    let of_world = world.iter().filter(|it| !is_in(main, it));
    let of_world = of_world.map(|it| (it, (it.owner == "Player").then_some("Only in a world.")));
    let of_tests =
        Harness::api().bindings.iter().filter(|it| !is_in(main, it)).map(|it| (it, None));
    let mut types = Types::default();
    let entries =
        of_main.chain(of_world).chain(of_tests).map(|(binding, only_in): (&'static Binding, _)| {
            let [parameters, results] = (binding.types)(&mut types);
            assert_eq!(parameters.len(), binding.parameters.len(), "{}", binding.signature);
            let parameters =
                binding.parameters.iter().zip(parameters).filter(|(name, _)| **name != "self");
            let parameters = parameters.map(|(name, kind)| format!("{name}: {kind}")).collect();
            Entry {
                binding,
                only_in: only_in.filter(|_| binding.owner != "World"),
                parameters,
                results,
            }
        });
    (entries.collect(), types)
}

fn member(doc: &str, line: &str) -> String {
    if doc.is_empty() { format!("\t{line}\n") } else { format!("\t--- {doc}\n\t{line}\n") }
}

impl Entry {
    fn doc(&self) -> String {
        let notes =
            [Some(self.binding.doc), self.binding.waits.then_some("It waits."), self.only_in];
        Vec::from_iter(notes.into_iter().flatten()).join(" ")
    }

    fn results(&self) -> String {
        match &self.results[..] {
            [only] => only.clone(),
            all => format!("({})", all.join(", ")),
        }
    }

    fn generics(&self) -> &'static str {
        if self.results.iter().any(|it| it == "T") { "<T>" } else { "" }
    }

    /// `name(a: A): R`
    fn declaration(&self, first: &[String]) -> String {
        let parameters = [first, &self.parameters].concat().join(", ");
        let results =
            if self.results.is_empty() { String::new() } else { format!(": {}", self.results()) };
        format!("{}{}({parameters}){results}", self.binding.name, self.generics())
    }

    fn as_member(&self) -> String {
        match self.binding.is_field() {
            true => format!("{}: {}", self.binding.name, self.results()),
            false => format!("function {}", self.declaration(&["self".to_owned()])),
        }
    }

    fn as_field(&self) -> String {
        let (name, parameters) = (self.binding.name, self.parameters.join(", "));
        format!("{name}: {}({parameters}) -> {},", self.generics(), self.results())
    }

    fn as_call(&self) -> String {
        let Binding { signature, name, .. } = self.binding;
        let prefix = signature.split('(').next().unwrap_or_default().trim_end_matches(name);
        match self.binding.is_field() {
            true => format!("{signature}: {}", self.results()),
            false => format!("{prefix}{}", self.declaration(&[])),
        }
    }
}
