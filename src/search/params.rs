//! Every margin and reduction of the search. Depths are in 64ths of a ply.

macro_rules! params {
    ($($(#[doc = $doc:literal])+ $name:ident = $value:literal;)*) => {
        /// The search's tunable numbers.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Params {
            $($(#[doc = $doc])+ pub $name: i32,)*
        }

        impl Default for Params {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }

        impl Params {
            /// Each number with its name, for tuning.
            pub fn entries(&mut self) -> Vec<(&'static str, &mut i32)> {
                vec![$((stringify!($name), &mut self.$name),)*]
            }
        }
    };
}

params! {
    /// Half the first window around the last iteration's score.
    aspiration = 40;

    /// Reverse futility: the margin above beta at depth zero,
    futility_base = 20;
    /// what each ply adds to it,
    futility_per_ply = 60;
    /// and what a threat against the mover adds.
    futility_threatened = 50;
    /// Razoring: the margin below alpha at depth zero,
    razor_base = 100;
    /// and what the square of the depth adds to it.
    razor_per_square = 50;
    /// The reduction of a node for which the table has no move.
    unknown_reduction = 48;

    /// Below this depth, only the cells that look lively are rated at all.
    narrow_depth = 256;
    /// The moves tried at depth zero, in sixteenths,
    moves_base = 40;
    /// and what each ply adds.
    moves_per_ply = 24;
    /// How far a move's policy may fall below the best one's at depth zero,
    policy_gap_base = 500;
    /// and what each ply adds.
    policy_gap_per_ply = 120;

    /// The depth that a reply to an open three or a four-three costs.
    defence_cost = 48;
    /// The reduction for each unit of log(depth) times log(move number).
    late_reduction = 32;
    /// The reduction for each factor of e by which a move's policy is below the best one's.
    policy_reduction = 28;
    /// The further reduction where a cut is expected.
    cut_reduction = 48;
    /// What is taken off a reduction on the principal variation.
    pv_relief = 48;
    /// The further reduction of a four that only postpones a threat.
    delay_reduction = 64;
    /// What a full history adds to a move's policy.
    history_weight = 256;
    /// What having cut off last at this ply adds to it.
    killer_bonus = 200;

    /// The depth from which the table's move is tested for being the only good one,
    singular_depth = 384;
    /// by how much for each ply it must beat the others,
    singular_margin = 12;
    /// and the extension that it then gets.
    singular_extension = 64;

    /// The stones that the search by fours may make at a leaf.
    leaf_fours = 40;
}
