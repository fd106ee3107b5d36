//! Dialogs and menus.

use super::fields::Role;
use super::{Checker, Site};
use crate::format::{Dialog, Menu};

impl<'a> Checker<'a> {
    pub(super) fn dialog(&mut self, site: &Site<'a>, dialog: &'a Dialog) {
        self.words(site, dialog.body.iter().chain([&dialog.title]));
        let answered = self.fields(site, &dialog.inputs, Role::Input);
        for button in &dialog.buttons {
            self.condition(site, &button.condition);
            self.words(site, button.tooltip.iter().chain([&button.label]));
            self.steps(&answered, &button.steps);
        }
        if let Some(until) = dialog.required_until.as_ref().filter(|_| dialog.buttons.is_empty()) {
            self.fault(site, until, "a required dialog needs a button, or nobody could leave it");
        }
    }

    pub(super) fn menu(&mut self, site: &Site<'a>, menu: &'a Menu) {
        self.words(site, [&menu.title]);
        let slots = usize::from(menu.rows()) * 9;
        for (index, item) in menu.items.iter().enumerate() {
            let slot = **item.slot;
            if slot >= slots {
                self.fault(site, &item.slot, format!("this menu's slots are 0 to {}", slots - 1));
            }
            if menu.items[..index].iter().any(|it| **it.slot == slot && it.condition.is_none()) {
                self.fault(site, &item.slot, format!("an earlier item always has slot {slot}"));
            }
            self.condition(site, &item.condition);
            self.words(site, item.name.iter().chain(&item.lore));
            for steps in item.right_click.iter().chain([&item.steps]) {
                self.steps(site, steps);
            }
        }
    }
}
