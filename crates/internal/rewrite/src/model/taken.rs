//! The names that new code in a function must keep clear of.

use super::body::Body;
use super::setting::Setting;
use super::tree::Node;
use crate::source::{Names, tokens_of};

impl Body {
    pub(crate) fn names(&self, setting: Setting) -> Names {
        let mut taken = Names::default();
        self.add_names(setting, &mut taken);
        taken
    }

    pub(crate) fn add_names(&self, setting: Setting, taken: &mut Names) {
        // A macro may take any word for a variable.
        let has_macro = self.root.any(&Node::is_opaque_macro);
        for &id in self.inlined.iter().chain([&self.function]) {
            let code = setting.items.functions[id].range.text(setting.source);
            if has_macro || setting.items.is_excerpt {
                taken.avoid(code)
            } else {
                taken.avoid_all_but_fields(code)
            }
            // A name in a macro's rules means whatever is nearest where it is used.
            for rules in setting.items.macro_rules_within(&tokens_of(code)) {
                taken.avoid(&rules.to_string());
            }
        }
        for loan in &self.loans {
            [&loan.stack, &loan.next]
                .into_iter()
                .chain(&loan.first)
                .for_each(|name| taken.avoid(name));
        }
        self.vars.iter().filter(|var| !var.is_temporary).for_each(|var| taken.avoid(&var.name));
    }
}
