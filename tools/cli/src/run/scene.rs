//! What comes before frame 1: the plan's bodies, `start`, then the level's first scripts.

use camwheel_runtime::{
    Context, Entity, Failure, Fault, Field, Frame, Game, Observer, Program, Ref, SymbolClass,
    ValueType,
    ssa::{
        Ssa,
        bindings::{Fields, Intrinsics},
    },
};

use super::{Body, GameData, Host, Plan};
use crate::{error::Result, program::Variable};

type Started = std::result::Result<(), Failure>;

/// A plan's bodies, checked against its program.
#[derive(Debug)]
pub struct Scene<'a> {
    plan: &'a Plan,
    /// For each body, the fields that it gives, in order.
    fields: Vec<Vec<Variable<'a>>>,
}

impl<'a> Scene<'a> {
    pub(super) fn new(plan: &'a Plan, program: &Program<'a>) -> Result<Self> {
        let find = |(name, words): (&String, &Vec<i32>)| {
            let field = Variable::find(program, SymbolClass::Field, name)?;
            field.check(words).map(|()| field)
        };
        let fields = plan.bodies.iter().map(|body| body.fields.iter().map(find).collect());
        Ok(Self { plan, fields: fields.collect::<Result<_>>()? })
    }

    /// [`Game::start`], with the scene set around it.
    pub(super) fn begin(
        &self,
        host: &mut Host<'_>,
        frame: &mut Frame<'_, impl Observer>,
    ) -> Started {
        if let Host::Ssa(game) = host {
            return self.begin_level(game, frame);
        }
        self.spawn(&mut frame.context())?;
        host.start(frame)
    }

    fn begin_level(&self, game: &mut Ssa<'_>, frame: &mut Frame<'_, impl Observer>) -> Started {
        let mut context = frame.context();
        for (entity, body) in self.spawn(&mut context)?.into_iter().zip(&self.plan.bodies) {
            game.place(&mut context, entity)?;
            if !body.fields.contains_key("z") {
                entity.set_z(entity.floor().into());
            }
        }
        game.start(frame)?;
        if let GameData::Ssa(level) = &self.plan.game {
            for &id in &level.start_scripts {
                if !game.start_script(&mut frame.context(), id)? {
                    return Err(Fault::host_value("this script could not start", id.into()).into());
                }
            }
        }
        Ok(())
    }

    /// Spawns every body before it fills any in, so that a ref can name a later one.
    fn spawn<'c>(&self, context: &mut Context<'c>) -> std::result::Result<Vec<Entity<'c>>, Fault> {
        let spawned: Option<Vec<Entity<'c>>> =
            self.plan.bodies.iter().map(|body| context.spawn(body.kind)).collect();
        let entities = spawned.ok_or(Fault::host("the pool has no slot for one of the bodies"))?;
        for ((&entity, body), fields) in entities.iter().zip(&self.plan.bodies).zip(&self.fields) {
            fill(entity, body, fields, &entities);
        }
        Ok(entities)
    }
}

fn fill(entity: Entity<'_>, body: &Body, fields: &[Variable<'_>], entities: &[Entity<'_>]) {
    let numbered = |number: i32| {
        let body = (number as usize).checked_sub(1).and_then(|index| entities.get(index));
        body.map_or(Ref::NONE, |body| body.id()).to_word()
    };
    entity.set_state(body.state);
    for (Variable { symbol, .. }, words) in fields.iter().zip(body.fields.values()) {
        let stored =
            |&word| if symbol.value_type == ValueType::Ref { numbered(word) } else { word };
        let field = entity.array(Field::at(symbol.index as u8), symbol.words as u8);
        field.fill_from(words.iter().map(stored));
    }
}
