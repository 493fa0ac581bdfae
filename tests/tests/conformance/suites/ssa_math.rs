//! Products, quotients and the formula tables.

use camwheel_runtime::{
    Fixed,
    ssa::math::{Heading, Trigonometry, fdiv, fmul},
};
use camwheel_tests::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Case;

#[derive(Deserialize)]
struct Input {
    op: String,
    args: Vec<Vec<i32>>,
}

pub fn run(case: &Case) -> Result<Value> {
    let Input { op, args } = case.input()?;
    let results: Vec<Value> =
        args.iter().map(|arguments| apply(&op, arguments)).collect::<Result<_>>()?;
    Ok(json!({ "results": results }))
}

fn apply(op: &str, arguments: &[i32]) -> Result<Value> {
    let (tables, fixed) = (Trigonometry::FORMULA, Fixed::from_bits);
    Ok(match (op, arguments) {
        ("fmul", &[left, right]) => json!(fmul(fixed(left), fixed(right)).to_bits()),
        ("fdiv", &[left, right]) => json!(fdiv(fixed(left), fixed(right)).to_bits()),
        ("sincos", &[heading]) => {
            let (sine, cosine) = tables.sincos(Heading(heading.try_into()?));
            json!([sine.to_bits(), cosine.to_bits()])
        }
        ("direction", &[x, y]) => json!(tables.direction(x.try_into()?, y.try_into()?).0),
        _ => return Err(format!("unknown op {op} of {arguments:?}").into()),
    })
}
