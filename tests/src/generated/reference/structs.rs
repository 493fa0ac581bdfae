//! Makes structs, and calculates field by field. A number is treated as a struct of one field.

use super::{Flow, Reference, arithmetic};
use crate::generated::constructs::Construct;
use crate::generated::snapshot::Fault;
use crate::generated::tree::Expression;
use crate::generated::types::Type;

impl Reference<'_> {
    pub(super) fn record(&mut self, of: Type, given: &[(usize, Expression)]) -> Flow<Vec<i32>> {
        let mut words = vec![0; of.words()];
        for (member, value) in given {
            for (at, word) in (of.words_before(*member)..).zip(self.words(value)?) {
                words[at] = self.narrowed(of.members()[*member].shape.of, word);
            }
        }
        self.note(Construct::StructLiteralOutOfOrder, !given.is_sorted_by_key(|it| it.0));
        self.note(Construct::StructLiteralWithGaps, given.len() < of.members().len());
        Ok(words)
    }

    pub(super) fn member(&mut self, whole: &Expression, member: usize) -> Flow<Vec<i32>> {
        let words = self.words(whole)?;
        self.note(Construct::MemberOfValue, true);
        Ok(words[whole.of.words_before(member)..whole.of.words_before(member + 1)].to_vec())
    }

    pub(super) fn negated(&mut self, value: &Expression) -> Flow<Vec<i32>> {
        let fields = value.of.word_types().into_iter().zip(self.words(value)?);
        let negated = fields.map(|(of, word)| self.calculated(of, (-of.number(word)).into()));
        let negated = Vec::from_iter(negated);
        Ok(self.narrowed_all(&[value.of], &negated))
    }

    /// Any operator but `&&` and `||`.
    pub(super) fn operate(
        &mut self,
        operator: &str,
        types: [Type; 2],
        words: [&[i32]; 2],
    ) -> Result<Vec<i32>, Fault> {
        let Some(of) = types.into_iter().find(|of| of.is_struct()) else {
            return Ok(vec![self.binary(operator, types, words.map(|words| words[0]))?]);
        };
        // A number goes with every field.
        let fields = types.map(Type::word_types);
        let pairs = (0..of.words()).map(|at| {
            (fields.each_ref().map(|it| it[at % it.len()]), words.map(|it| it[at % it.len()]))
        });
        if matches!(operator, "==" | "!=") {
            self.note(Construct::StructComparison, true);
            let mut tests = pairs.map(|(types, words)| arithmetic::binary("==", types, words));
            return Ok(vec![(tests.all(|test| test == Ok(1)) == (operator == "==")).into()]);
        }
        self.note(Construct::StructArithmetic, true);
        let results = pairs.map(|(types, words)| self.binary(operator, types, words));
        let results: Vec<i32> = results.collect::<Result<_, _>>()?;
        Ok(self.narrowed_all(&[of], &results))
    }

    /// `words` are those of the two ends, and then the fraction.
    pub(super) fn interpolate(&mut self, of: Type, words: &[i32]) -> Result<Vec<i32>, Fault> {
        self.note(if of.is_struct() { Construct::LerpOfStructs } else { Construct::Lerp }, true);
        let (from, rest) = words.split_at(of.words());
        let (mut results, fraction) = (Vec::new(), rest[of.words()]);
        for (&from, &to) in from.iter().zip(rest) {
            // Whatever the unit of the ends is, the step is rounded down to it.
            let distance = self.binary("-", [Type::Fixed; 2], [to, from])?;
            let step = self.binary("*", [Type::Fixed; 2], [distance, fraction])?;
            results.push(self.binary("+", [Type::Fixed; 2], [from, step])?);
        }
        Ok(self.narrowed_all(&[of], &results))
    }
}
