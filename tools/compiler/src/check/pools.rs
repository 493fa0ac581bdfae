//! The pools, their schedule, and how many entities of a controller they may hold.

use camwheel_vm::Schedule;

use super::Checker;
use super::declarations::Symbol;
use crate::help::suggest;
use crate::limits::{MAX_LIMITED_CONTROLLERS, MAX_POOL, MAX_POOLS};
use crate::pools::DEFAULT_POOL;
use crate::syntax::ast::{Declaration, Name, Term};
use crate::tree::Pool;

impl<'a> Checker<'a> {
    pub(super) fn size_pools(&mut self, declarations: &[&'a Declaration]) {
        let pools =
            Vec::from_iter(declarations.iter().filter_map(|declaration| match declaration {
                Declaration::Pool(name, size) => Some((name.as_ref(), size)),
                _ => None,
            }));
        if pools.iter().all(|(name, _)| name.is_some()) {
            self.program.pools.push(Pool { name: String::new(), capacity: DEFAULT_POOL });
        }
        let mut first = None;
        for (name, size) in pools {
            if let Some(first) = name.is_none().then(|| first.replace(size.span)).flatten() {
                let message = "the pool's size is given twice";
                let help = "remove one, or name the second pool: `pool Shots 200;`";
                self.report.conflict(size.span, message, (first, "also given here"), help);
                continue;
            }
            let (count, help) = (self.program.pools.len() + 1, "let some controllers share one");
            if self.report.within(size.span, count, MAX_POOLS, "pools", help).is_none() {
                return;
            }
            let name = name.map(|name| name.text.clone()).unwrap_or_default();
            let capacity = self.pool_size(size).unwrap_or_default();
            self.program.pools.push(Pool { name, capacity });
        }
    }

    fn pool_size(&mut self, size: &'a Term) -> Option<u16> {
        let slots = self.constant_integer(size, None, "the pool's size")?;
        let (taken, help) = match usize::from(self.program.capacity()) {
            0 => (0, format!("choose a size from 1 to {MAX_POOL}")),
            taken => (taken, format!("the pools before it have {taken} of those")),
        };
        if slots < 1 {
            let help = format!("choose a size from 1 to {MAX_POOL}");
            return self.report.fail(size.span, "the pool needs at least one slot", help);
        }
        let total = taken.saturating_add(slots as usize);
        self.report.within(size.span, total, MAX_POOL, "slots in the pool", &help)?;
        Some(slots as u16)
    }

    /// Gives controllers the pools and the `max`es that are declared apart from them.
    pub(super) fn place_controllers(&mut self, declarations: &[&'a Declaration]) {
        for declaration in declarations {
            let Declaration::Placement(placement) = declaration else { continue };
            let otherwise =
                "with `;` for a body, this only places a controller that is declared elsewhere";
            let Some(index) = self.named_controller(&placement.name, otherwise) else { continue };
            let controller = &mut self.declared.controllers[index];
            let pool = placement.pool.as_ref().and_then(|pool| controller.pool.replace(pool));
            let most = placement.most.as_ref().and_then(|most| controller.most.replace(most));
            if let Some(first) = pool.map(|pool| pool.span).or(most.map(|most| most.span)) {
                let message = format!("`{}` has this already", placement.name.text);
                self.report.conflict(
                    placement.name.span,
                    message,
                    (first, "given here"),
                    "remove one",
                );
            }
        }
    }

    /// A controller's pool, as an index into the program's.
    pub(super) fn pool_of(&mut self, pool: Option<&Name>) -> Option<usize> {
        let mut wanted = "";
        if let Some(name) = pool {
            if !matches!(self.symbol(&name.text, name.span), Some(Symbol::Pool(_))) {
                let otherwise = format!("declare it with `pool {} 50;`", name.text);
                return self.unknown("pool", &name.text, name.span, &otherwise, |checker| {
                    checker.declared.pools.iter().map(|name| name.text.as_str()).collect()
                });
            }
            wanted = &name.text;
        }
        self.program.pools.iter().position(|pool| pool.name == wanted)
    }

    /// A controller's `max`. `limited` counts those that have one.
    pub(super) fn most_instances(&mut self, term: &'a Term, limited: &mut usize) -> Option<u16> {
        *limited += 1;
        let (what, help) = ("controllers with a `max`", "leave it out where a pool's size will do");
        self.report.within(term.span, *limited, MAX_LIMITED_CONTROLLERS, what, help)?;
        let most = self.constant_integer(term, None, "a controller's `max`")?;
        u16::try_from(most).ok().filter(|&most| most > 0).or_else(|| {
            let help = format!("choose a number from 1 to {MAX_POOL}");
            self.report.fail(
                term.span,
                format!("{most} is out of range for a controller's `max`"),
                help,
            )
        })
    }

    /// A program may repeat what its interface declares.
    pub(super) fn choose_schedule(&mut self, declarations: &[&'a Declaration]) {
        let mut first = None;
        for declaration in declarations {
            let Declaration::Schedule(name) = declaration else { continue };
            let Some(&schedule) = Schedule::ALL.iter().find(|known| known.name() == name.text)
            else {
                let names = Schedule::ALL.iter().map(|known| known.name()).collect::<Vec<_>>();
                let all = format!("write one of: {}", names.join(", "));
                let help = suggest(&name.text, names, &all);
                self.report.error(name.span, format!("unknown schedule `{}`", name.text), help);
                continue;
            };
            let earlier = *first.get_or_insert(name.span);
            if *self.program.schedule.get_or_insert(schedule) != schedule {
                let message = "two different schedules are declared";
                self.report.conflict(name.span, message, (earlier, "the other"), "remove one");
            }
        }
    }
}
