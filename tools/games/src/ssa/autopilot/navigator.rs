//! Choosing an errand, keeping to its route, and trying something else when that fails.

use camwheel_runtime::ssa::{bindings::Fields, map::SectorId, movers::MoverFlags};

use super::{
    SECOND, View,
    attempts::Attempts,
    goals::{AFTER_THE_FIGHT, Errand, Goal, LAST, Triggers},
    place::Place,
    progress::Progress,
    route::{Limits, Route},
    terrain::Terrain,
    travel,
};

/// A place from which to shoot is given up after this long with no hit.
const VANTAGE_PATIENCE: i32 = 3 * SECOND;
/// Even a good route is planned afresh this often, since something better may have turned up.
const ROUTE_LIFE: i32 = 5 * SECOND;
/// After this long with nothing to do, the player tries its last resorts.
const AT_A_LOSS: i32 = 2 * SECOND;

/// The player's errand. Its clocks are in ticks.
#[derive(Debug)]
pub struct Navigator {
    route: Option<Route>,
    attempts: Attempts,
    /// Places from which shots have not told.
    poor_vantages: Vec<Place>,
    /// By sector.
    has_stood_in: Vec<bool>,
    was_fighting: bool,
    since_planning: i32,
    /// Since there was anywhere to go or anyone to fight.
    pub idle: i32,
}

/// What a plan is made from.
pub struct Outlook<'o> {
    pub errands: &'o [Errand],
    pub triggers: &'o Triggers,
    pub progress: &'o Progress,
    /// Then only an urgent errand is run.
    pub is_fighting: bool,
}

impl Navigator {
    pub fn new(sector_count: usize) -> Self {
        Self {
            route: None,
            attempts: Attempts::default(),
            poor_vantages: Vec::new(),
            has_stood_in: vec![false; sector_count],
            was_fighting: false,
            since_planning: ROUTE_LIFE,
            idle: 0,
        }
    }

    pub fn errand(&self) -> Option<Errand> {
        self.route.as_ref().map(|route| route.errand)
    }

    /// How long the present errand has got no nearer.
    pub fn held_up(&self) -> i32 {
        self.errand().map_or(0, |errand| self.attempts.since_getting_nearer(errand.goal))
    }

    /// Whether the player is at the end of its route.
    pub fn has_arrived(&self) -> bool {
        self.route.as_ref().is_some_and(|route| route.length() <= 2)
    }

    /// The point to make for, planning again if need be.
    pub fn waypoint(
        &mut self,
        view: &View<'_>,
        terrain: &mut Terrain,
        outlook: &Outlook<'_>,
    ) -> Option<Place> {
        self.since_planning = (self.since_planning + view.spin.ticks).min(ROUTE_LIFE);
        if let Some(stood) = self.has_stood_in.get_mut(usize::from(view.player.sector())) {
            *stood = true;
        }
        if outlook.progress.since_anything == 0 {
            self.attempts.take_heart();
        }
        if outlook.progress.since_a_hit == 0 {
            self.poor_vantages.clear();
        }
        let has_changed =
            outlook.progress.movers_changed || outlook.is_fighting != self.was_fighting;
        self.was_fighting = outlook.is_fighting;
        let had_route = self.route.is_some();
        let kept = self.keep_on(view, terrain, outlook).filter(|_| !has_changed);
        let waypoint = kept.or_else(|| {
            if had_route || has_changed || self.since_planning >= SECOND {
                self.plan(view, terrain, outlook);
            }
            self.route.as_mut()?.follow(view, terrain)
        });
        let is_busy = waypoint.is_some() || outlook.is_fighting;
        self.idle = if is_busy { 0 } else { self.idle.saturating_add(view.spin.ticks) };
        waypoint
    }

    /// The next point of the present route, unless it is time for another.
    fn keep_on(
        &mut self,
        view: &View<'_>,
        terrain: &mut Terrain,
        outlook: &Outlook<'_>,
    ) -> Option<Place> {
        let (route, progress) = (self.route.as_mut()?, outlook.progress);
        let Errand { goal, place, .. } = route.errand;
        let waypoint = route.follow(view, terrain);
        if !self.attempts.pursue(goal, route.length(), view.spin.ticks) {
            return None;
        }
        let is_for_shooting = matches!(goal, Goal::Vantage(..) | Goal::Siege(_));
        if is_for_shooting && self.has_arrived() && self.held_up() > VANTAGE_PATIENCE {
            self.poor_vantages.push(view.place);
            self.attempts.start_over(goal);
            return None;
        }
        let is_stale = match goal {
            Goal::Exploring(sector) => self.has_stood_in[usize::from(sector.0)],
            _ => outlook.errands.iter().find(|errand| errand.goal == goal).is_none_or(|errand| {
                self.since_planning >= SECOND
                    && goal.is_a_hunt()
                    && !errand.place.is_near(place, 64)
            }),
        };
        let is_overtaken = self.since_planning >= SECOND
            && progress.since_anything == 0
            && !outlook.is_fighting
            && (progress.since_a_hit == 0 || progress.is_wave_coming);
        waypoint.filter(|_| !is_stale && !is_overtaken && self.since_planning < ROUTE_LIFE)
    }

    fn plan(&mut self, view: &View<'_>, terrain: &mut Terrain, outlook: &Outlook<'_>) {
        let was_at_a_loss =
            self.idle > AT_A_LOSS || self.errand().is_some_and(Errand::is_last_resort);
        (self.route, self.since_planning) = (None, 0);
        let Outlook { errands, triggers, progress, is_fighting } = *outlook;
        // A script may be about to raise the lift underfoot.
        let is_lift_down = |lift: MoverFlags| !lift.contains(MoverFlags::OPENING);
        if travel::is_a_lift_coming(view)
            || progress.is_script_busy && travel::lift_underfoot(view).is_some_and(is_lift_down)
        {
            return;
        }
        let is_timely = |errand: &Errand| match errand.delay {
            _ if is_fighting => errand.is_urgent,
            _ if errand.is_last_resort() => was_at_a_loss && !progress.is_script_busy,
            // A script that is still running may have more in store.
            LAST => !progress.is_script_busy,
            delay => delay < AFTER_THE_FIGHT || !progress.is_wave_coming,
        };
        let unexplored = (0..).zip(&self.has_stood_in).filter(|(_, stood)| !**stood);
        let exploring = unexplored.map(|(sector, _)| Errand::exploring(SectorId(sector)));
        let open: Vec<_> = (errands.iter().copied().chain(exploring))
            .filter(is_timely)
            .map(|errand| self.attempts.demoted(errand))
            .map(|errand| if is_fighting { errand.in_a_fight() } else { errand })
            .collect();
        let barred = triggers.barred(view, is_fighting || progress.is_wave_coming);
        let limits = Limits { barred: &barred, poor_vantages: &self.poor_vantages };
        self.route = Route::find(view, terrain, open, &limits);

        if self.route.is_none() && was_at_a_loss {
            self.poor_vantages.clear();
        }
    }
}
