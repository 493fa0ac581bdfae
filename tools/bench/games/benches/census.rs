//! Counts over the bundled games' controllers: which instructions follow one another, and how near each controller
//! comes to its verified bound.

use std::collections::{BTreeMap, HashMap};

use camwheel_lab::{
    console::Transcript,
    error::Result,
    program::Legend,
    run::{Run, Storage},
    target::Target,
};
use camwheel_runtime::{CodeIndex, Entity, Observer, Program, World};
use camwheel_vm::{
    image::Occasion,
    instruction::{Encoded, Instruction, Opcode, Operand},
};

const PAIRS_SHOWN: usize = 60;

/// Two instructions that run one after the other.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Pair {
    first: Opcode,
    link: Link,
    second: Opcode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Link {
    /// The second is next in the code, and reads what the first wrote.
    Feeds,
    Precedes,
    JumpsTo,
}

impl Pair {
    fn of(code: &[Encoded], first: CodeIndex, second: CodeIndex) -> Option<Self> {
        let is_adjacent = second.0 == first.0 + 1;
        let [first, second] = [first, second].map(|at| Instruction(code[usize::from(at.0)]));
        let place = |instruction: Instruction, operand: Operand| {
            instruction.opcode()?.has(operand).then(|| instruction.place(operand))
        };
        let read = [Operand::A, Operand::B, Operand::C].map(|operand| place(second, operand));
        let link = match place(first, Operand::Out) {
            _ if !is_adjacent => Link::JumpsTo,
            written @ Some(_) if read.contains(&written) => Link::Feeds,
            _ => Link::Precedes,
        };
        Some(Self { first: first.opcode()?, link, second: second.opcode()? })
    }
}

struct Census<'a> {
    program: Program<'a>,
    /// The kind that is being updated, its instructions so far, and the last of them.
    update: Option<(u16, u32, Option<CodeIndex>)>,
    most: HashMap<u16, u32>,
    pairs: &'a mut HashMap<Pair, u64>,
}

impl Observer for Census<'_> {
    const WATCHES_INSTRUCTIONS: bool = true;

    fn updating(&mut self, _: &World<'_>, entity: Entity<'_>) {
        self.update = Some((entity.kind(), 0, None));
    }

    fn instruction(&mut self, _: &World<'_>, at: CodeIndex) {
        let Some((_, count, last)) = &mut self.update else { return };
        let code = self.program.image().code;
        *count += 1;
        if let Some(pair) = last.replace(at).and_then(|last| Pair::of(code, last, at)) {
            *self.pairs.entry(pair).or_default() += 1;
        }
    }

    fn updated(&mut self, _: &World<'_>, _: Entity<'_>, _: u16) {
        if let Some((kind, count, _)) = self.update.take() {
            self.most.entry(kind).and_modify(|most| *most = count.max(*most)).or_insert(count);
        }
    }
}

fn main() -> Result {
    let mut games: BTreeMap<&str, HashMap<Pair, u64>> = BTreeMap::new();
    let mut bounds: BTreeMap<(&str, String), (u32, u32)> = BTreeMap::new();
    for name in camwheel_corpus::SCENARIOS {
        let (plan, mut storage) = (
            Target::bundled(camwheel_games::lab(), name, &mut Transcript::default())?.plan,
            Storage::default(),
        );
        let (game, program) = (plan.kit.profile().name, plan.program()?);
        if game == "none" {
            continue;
        }
        let mut census = Census {
            program,
            update: None,
            most: HashMap::new(),
            pairs: games.entry(game).or_default(),
        };
        let (mut run, legend) = (Run::new(&plan, &mut storage)?, Legend::of(&program)?);
        while run.advance(&mut census).is_none() {}
        for (kind, seen) in census.most.into_iter().filter(|&(_, seen)| seen > 0) {
            let routine = program
                .entry(Occasion::Controller, kind)
                .and_then(|entry| program.image().routine(entry.start(&program)));
            let (bound, most) = bounds
                .entry((game, legend.controller(kind).unwrap_or_default().to_owned()))
                .or_default();
            (*bound, *most) = (
                routine.map_or(0, |routine| routine.cost.instructions).max(*bound),
                seen.max(*most),
            );
        }
    }

    println!("game        controller            bound   seen  ratio");
    for ((game, controller), (bound, seen)) in bounds {
        println!(
            "{game:11} {controller:20} {bound:6} {seen:6} {:6.1}",
            f64::from(bound) / f64::from(seen)
        );
    }
    // Each game counts alike, however long its scenarios are.
    let mut shares: BTreeMap<Pair, f64> = BTreeMap::new();
    for pairs in games.values() {
        let total = (pairs.values().sum::<u64>() * games.len() as u64) as f64;
        pairs
            .iter()
            .for_each(|(&pair, &count)| *shares.entry(pair).or_default() += count as f64 / total);
    }
    let mut shares = Vec::from_iter(shares);
    shares.sort_by(|one, other| other.1.total_cmp(&one.1));
    println!("\nshare  pair");
    for (Pair { first, link, second }, share) in shares.into_iter().take(PAIRS_SHOWN) {
        println!("{:4.2}%  {} {link:?} {}", 100.0 * share, first.mnemonic(), second.mnemonic());
    }
    Ok(())
}
