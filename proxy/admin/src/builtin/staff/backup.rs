//! Backing the store up.

use vestibule_api::{Permission, tr};

use super::{Command, CommandResult, Invocation, Order, Perform, ProxyRef};

const BACKUP: Permission = Permission::staff("vestibule.backup");

pub(super) fn backup_command(name: &str, _: &ProxyRef) -> Command {
    Command::new(name).requires(BACKUP).perform_in(Order::Parallel, back_up)
}

async fn back_up(invocation: Invocation) -> CommandResult {
    match invocation.control.back_up().await {
        Ok(file) => Ok(tr!("vestibule.staff.backed-up", file = file.display().to_string())),
        Err(error) => Err(tr!("vestibule.staff.not-backed-up", error = error.to_string())),
    }
}
