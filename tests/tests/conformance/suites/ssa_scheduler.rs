//! The scheduler's pass, with each case's behaviours written out as a controller and compiled.

use camwheel_compiler::{FileResolver, Source, compile};
use camwheel_runtime::ssa::{Successors, has_handler};
use camwheel_runtime::{Budget, Engine, Entity, Event, Observer, Program, Ref, World, state_words};
use camwheel_tests::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Case;

#[derive(Deserialize)]
struct Input {
    entities: Vec<(u16, usize)>,
    behaviours: Vec<Vec<Vec<Vec<Value>>>>,
    frames: u32,
    frame_counter: u32,
    word_after_list: u16,
}

/// `slots` holds a ref to every slot that has been used; access goes by slot, so its age does not matter.
const PRELUDE: &str = r#"
schedule swap_last;
entity { behaviour: i32, runs: i32, taken: bool }
global slots: [ref; 100];
event ran(entity: ref);
event spawned(entity: ref);
global used: i32;

fn add(kind: u16, behaviour: i32) {
    let e = spawn(kind);
    emit spawned(e);
    if e == none { return; }
    e.behaviour = behaviour;
    e.taken = true;
    if count(entities) > used { slots[used] = e; used += 1; }
}

fn free(e: ref) {
    if e != none && e.taken { release(e); }
}
"#;

fn source(input: &Input) -> Result<String> {
    let start: String = input
        .entities
        .iter()
        .map(|(kind, behaviour)| format!("add({kind}, {behaviour});\n"))
        .collect();
    let kinds: Vec<String> =
        (0..=u16::MAX).filter(|&kind| has_handler(kind)).map(|kind| kind.to_string()).collect();
    let mut body = String::new();
    for (behaviour, runs) in input.behaviours.iter().enumerate() {
        for (run, actions) in runs.iter().enumerate() {
            let actions: String =
                actions.iter().map(|action| statement(action)).collect::<Result<_>>()?;
            body += &format!(
                "if self.behaviour == {behaviour} && self.runs == {run} + 1 {{ {actions} return; }}\n"
            );
        }
    }
    let kinds = kinds.join(" | ");
    Ok(format!(
        "{PRELUDE} start {{ {start} }} controller Any = {kinds} {{ state _ {{ emit ran(self); self.runs += 1; {body} }} }}"
    ))
}

fn statement(action: &[Value]) -> Result<String> {
    Ok(match action {
        [name, kind, behaviour] if name == "spawn" => format!("add({kind}, {behaviour});"),
        [name] if name == "release_self" => "free(self);".to_owned(),
        [name, slot] if name == "release" && slot.as_u64().is_some_and(|slot| slot < 100) => {
            format!("free(slots[{slot}]);")
        }
        [name, _] if name == "release" => String::new(),
        _ => return Err(format!("unknown action {action:?}").into()),
    })
}

#[derive(Default)]
struct Log(Vec<Value>);

impl Observer for Log {
    fn event(&mut self, world: &World<'_>, event: Event<'_>) {
        let name = ["run", "spawn"][usize::from(event.id.0)];
        self.0.push(json!([
            name,
            world.pool().slot_of(Ref::from_word(event.arguments[0])).map(|slot| slot.0)
        ]));
    }

    fn releasing(&mut self, _: &World<'_>, entity: Entity<'_>) {
        self.0.push(json!(["release", entity.slot().0]));
    }
}

pub fn run(case: &Case) -> Result<Value> {
    let input: Input = case.input()?;
    let image = compile(Source::new("case.ctl", source(&input)?), &FileResolver::new())?.image;
    let program = Program::load(&image, &Budget::UNLIMITED)?;
    let mut words = vec![0; state_words(program.image().shape)];
    let mut engine = Engine::new(program, &mut words, ())?;
    let mut observer = (Log::default(), Successors::new(input.word_after_list));
    engine.start(&mut observer)?;
    engine.world().set_frame(input.frame_counter);
    let mut frames = Vec::new();
    for _ in 0..input.frames {
        observer.0.0.clear();
        engine.step(&mut observer)?;
        let active: Vec<u16> = engine.world().pool().live().map(|entity| entity.slot().0).collect();
        let successors: Vec<u16> = observer.1.take().collect();
        frames.push(json!({ "events": observer.0.0, "active": active, "successors": successors }));
    }
    Ok(json!({ "frames": frames, "frame_counter": engine.world().frame() }))
}
