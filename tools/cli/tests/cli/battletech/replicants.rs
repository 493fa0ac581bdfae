//! Two engines, each with the other's replicant, over a link that delays, reorders and drops update records.

use camwheel_compiler::{Source, compile};
use camwheel_lab::program::Variable;
use camwheel_runtime::{
    Budget, Engine, Entity, Fixed, Program, Ref, SymbolClass,
    battletech::{
        BattleTech, UpdateRecord,
        bindings::{Fields, Globals, Type},
    },
    state_words,
};

const FRAMES_BETWEEN_RECORDS: u32 = 8;

struct Pod {
    engine: Engine<'static, BattleTech>,
    own: Ref,
    replicant: Ref,
    /// What is on its way here, with the frame in which it arrives.
    inbox: Vec<(u32, [u8; UpdateRecord::BYTES])>,
}

impl Pod {
    fn new(image: &'static [u8], swing: i32, clock: i16) -> Self {
        let program = Program::load(image, &Budget::UNLIMITED).unwrap();
        let words = vec![0; state_words(program.image().shape)].leak();
        let mut engine = Engine::new(program, words, BattleTech).unwrap();
        let param = Variable::find(engine.program(), SymbolClass::Param, "swing").unwrap();
        param.words(engine.world()).fill_from([swing]);
        engine.world().set_now(clock.into());
        engine.start(&mut ()).unwrap();
        let mechs = engine.world().pool().live().filter(|one| one.kind() == Type::MECH);
        let [own, replicant] = Vec::from_iter(mechs.map(|mech| mech.id()))[..] else {
            panic!("two mechs")
        };
        Self { engine, own, replicant, inbox: Vec::new() }
    }

    fn mech(&self, mech: Ref) -> Entity<'_> {
        self.engine.world().pool().entity(mech).unwrap()
    }

    fn record(&self) -> UpdateRecord {
        UpdateRecord::of(self.engine.world(), self.own).unwrap()
    }

    fn apply(&mut self, record: UpdateRecord, to: Ref) -> bool {
        self.engine.act(&mut (), |game, frame| record.apply(game, frame, to)).unwrap()
    }

    /// Takes in what has arrived, plays a frame, and says how many records were out of date.
    fn play(&mut self, frame: u32) -> usize {
        let arrived = Vec::from_iter(self.inbox.extract_if(.., |(due, _)| *due <= frame));
        let records = arrived.iter().map(|(_, bytes)| UpdateRecord::from_bytes(bytes).unwrap());
        let refused = records.filter(|&record| !self.apply(record, self.replicant)).count();
        self.engine.step(&mut ()).unwrap();
        refused
    }
}

/// Their clocks disagree, and one wraps on the way.
fn pods() -> [Pod; 2] {
    let source = Source::new("pod.ctl", include_str!("pod.ctl"));
    let image = compile(source, &camwheel_games::lab().resolver()).unwrap().image.leak();
    [Pod::new(image, 64, 0), Pod::new(image, 48, 32_760)]
}

fn pose(mech: Entity<'_>) -> (Fixed, Fixed, u16, bool, Vec<Fixed>) {
    (mech.x(), mech.y(), mech.heading(), mech.destroyed(), mech.zone_levels().iter().collect())
}

#[test]
fn each_replicant_follows_its_master_over_a_bad_link_and_ends_where_it_does() {
    let (mut pods, mut link) = (pods(), fastrand::Rng::with_seed(21));
    let (mut dropped, mut overtaken, mut worst_lag, mut widest) = (0, 0, Fixed::ZERO, Fixed::ZERO);
    for frame in 1..=560 {
        for (here, there) in [(0, 1), (1, 0)] {
            overtaken += pods[here].play(frame);
            if frame % FRAMES_BETWEEN_RECORDS == 0 && link.u8(..4) == 0 {
                dropped += 1;
            } else if frame % FRAMES_BETWEEN_RECORDS == 0 {
                let bytes = pods[here].record().to_bytes();
                pods[there].inbox.push((frame + link.u32(1..=16), bytes));
            }
            let copied = pods[there].mech(pods[there].replicant).twist();
            worst_lag = worst_lag.max(copied.dist(pods[here].mech(pods[here].own).twist()));
            widest = widest.max(copied);
        }
    }
    assert!(dropped > 20 && overtaken > 5, "{dropped} dropped, {overtaken} overtaken");
    assert!(widest > 1.5 && worst_lag < 0.75, "out by {worst_lag} in {widest}");
    for (here, there) in [(&pods[0], &pods[1]), (&pods[1], &pods[0])] {
        let (master, replicant) = (here.mech(here.own), there.mech(there.replicant));
        assert!(master.destroyed() && master.twist() != 0);
        assert_eq!((pose(replicant), replicant.twist()), (pose(master), master.twist()));
    }
}

#[test]
fn only_a_master_writes_and_only_a_replicant_reads_and_never_backward() {
    let [mut sender, mut hearer] = pods();
    let [earlier, later] = [1, 2].map(|frame| {
        sender.play(frame);
        sender.record()
    });
    assert_eq!(UpdateRecord::of(sender.engine.world(), sender.replicant), None);
    assert!(!hearer.apply(later, hearer.own) && hearer.mech(hearer.own).x() == 0);
    let taken = [later, later, earlier].map(|record| hearer.apply(record, hearer.replicant));
    assert_eq!((taken, hearer.mech(hearer.replicant).x()), ([true, false, false], later.x));
}
