//! What the reference evaluator notes as it runs, for the constructs that have no opcode of their own.

/// A constant with this many narrow elements is long enough for the compiler to pack it.
pub const LONG_TABLE: usize = 36;

macro_rules! constructs {
    ($($name:ident),+ $(,)?) => {
        /// Something that the generated programs must between them execute.
        #[allow(missing_docs, reason = "the names say it")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Construct { $($name),+ }

        impl Construct {
            /// Every one of them.
            pub const ALL: &[Self] = &[$(Self::$name),+];
        }
    };
}

constructs! {
    PackedField,
    PackedArrayByVaryingIndex,
    NarrowTableByVaryingIndex,
    NestedStruct,
    ArrayOfStructs,
    TableOfStructsByVaryingIndex,
    StructCopy,
    StructLiteralOutOfOrder,
    StructLiteralWithGaps,
    StructArithmetic,
    StructComparison,
    MemberOfValue,
    ControllersField,
    BehavioursField,
    CastToTypedRef,
    FailedCastToTypedRef,
    SpawnWithValues,
    BehavioursBeforeOrAfter,
    BehavioursState,
    OverridingState,
    Reaction,
    GroupComparison,
    ResumedTask,
    ResumedTaskWithResults,
    ResumedTaskInTask,
    ResumedTaskInLoop,
    ResumedLoopWithoutMax,
    LoopOverArray,
    ResumedLoopOverArray,
    Length,
    NamedArgumentsOutOfOrder,
    EnumMatch,
    EnumIndex,
    CastToEnum,
    CallOfValue,
    RecursiveCall,
    IntegerTimesFixed,
    Lerp,
    LerpOfStructs,
    VectorLength,
    DotProduct,
    UpdateInNamedPool,
    PoolAsGroup,
    SpawnPastMax,
    ChangeOfController,
}
