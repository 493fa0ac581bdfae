//! The bodies that a plan puts in the pool before `start`.

use camwheel_runtime::{Context, Entity, Fault, Program, Ref, ValueType};

use super::{Body, Plan};
use crate::{error::Result, program::Variable};

/// A plan's bodies, checked against its program.
#[derive(Debug)]
pub struct Scene<'a> {
    plan: &'a Plan,
    /// For each body, the fields that it gives, in order.
    fields: Vec<Vec<Variable<'a>>>,
}

impl<'a> Scene<'a> {
    pub(super) fn new(plan: &'a Plan, program: &Program<'a>) -> Result<Self> {
        let fields = plan.bodies.iter().map(|body| {
            let find = |(name, words): (&String, &Vec<i32>)| {
                let field = Variable::field_of(program, body.kind, name)?;
                field.check(words).map(|()| field)
            };
            body.fields.iter().map(find).collect()
        });
        Ok(Self { plan, fields: fields.collect::<Result<_>>()? })
    }

    /// Spawns every body before it fills any in, so that a ref can name a later one.
    pub(super) fn spawn<'c>(
        &self,
        context: &mut Context<'c>,
    ) -> std::result::Result<Vec<Ref>, Fault> {
        let spawned: Option<Vec<Entity<'c>>> =
            self.plan.bodies.iter().map(|body| context.spawn(body.kind)).collect();
        let entities = spawned.ok_or(Fault::host("the pool has no slot for one of the bodies"))?;
        for ((&entity, body), fields) in entities.iter().zip(&self.plan.bodies).zip(&self.fields) {
            fill(entity, body, fields, &entities);
        }
        Ok(entities.into_iter().map(Entity::id).collect())
    }
}

fn fill(entity: Entity<'_>, body: &Body, fields: &[Variable<'_>], entities: &[Entity<'_>]) {
    let numbered = |number: i32| {
        let body = (number as usize).checked_sub(1).and_then(|index| entities.get(index));
        body.map_or(Ref::NONE, |body| body.id()).to_word()
    };
    entity.set_state(body.state);
    for (field, words) in fields.iter().zip(body.fields.values()) {
        let is_ref = field.symbol.value_type == ValueType::Ref;
        field.fill(entity, words.iter().map(|&word| if is_ref { numbered(word) } else { word }));
    }
}
