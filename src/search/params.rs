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

impl Params {
    /// The names of numbers that an earlier release had and this one lacks. `--set` accepts them with a warning.
    pub const RETIRED: [&str; 1] = ["unknown_reduction"];
}

params! {
    /// Half the first window around the last iteration's score.
    aspiration = 40;

    /// The most that past errors add to the value: those after the same last move,
    correct_by_move = 120;
    /// after the same move of our own,
    correct_by_own_move = 80;
    /// after both,
    correct_by_both_moves = 140;
    /// amid the same threats of either side,
    correct_by_threats = 130;
    /// and those with the same best ranks.
    correct_by_ranks = 160;
    /// How fast errors are learned.
    correct_rate = 24;
    /// The 64ths of a value that come from the position before,
    parent_blend = 14;
    /// or from the one before a four and its block.
    four_blend = 10;

    /// Reverse futility: the margin above beta at depth zero,
    futility_base = 20;
    /// what each ply adds to it,
    futility_per_ply = 60;
    /// what a threat against the mover adds,
    futility_threatened = 70;
    /// and the 64ths of the value's correction that it adds.
    futility_doubt = 32;
    /// The 64ths of its lead over beta that a node pruned this way gives up.
    futility_discount = 24;
    /// Razoring: the margin below alpha at depth zero,
    razor_base = 118;
    /// what the square of the depth adds to it,
    razor_per_square = 75;
    /// and the 64ths of it that are left if the mover has no attack to make.
    razor_idle = 34;
    /// The 64ths of a stored search's depth that both margins leave out.
    table_trust = 48;
    /// How much shallower a stored search may be, and still settle a node.
    table_slack = 32;
    /// A cutoff's score is drawn towards beta, which counts as much as a search of this depth.
    cutoff_doubt = 96;

    /// Below this depth, only the cells that look lively are rated at all.
    narrow_depth = 224;
    /// The moves tried at depth zero, in sixteenths,
    moves_base = 34;
    /// and what each ply adds.
    moves_per_ply = 28;
    /// How far a move's policy may fall below the best one's at depth zero,
    policy_gap_base = 500;
    /// and what each ply adds.
    policy_gap_per_ply = 160;

    /// The depth that a move costs, if not one ply: a reply to an open three or a four-three,
    defence_cost = 40;
    /// a move that makes an open three and nothing more,
    three_cost = 74;
    /// and any stronger attack.
    attack_cost = 50;
    /// What it costs more for each factor of e by which the best move's probability is lower,
    spread_cost = 30;
    /// and the spread at which that is nothing.
    usual_spread = 200;
    /// The reduction for each unit of log(depth) times log(move number).
    late_reduction = 14;
    /// The reduction for each factor of e by which a move's policy is below the best one's.
    policy_reduction = 46;
    /// The further reduction where a cut is expected.
    cut_reduction = 64;
    /// How much of its reduction an attack stronger than an open three is spared.
    attack_relief = 64;

    /// How fast the histories of moves learn.
    history_rate = 56;
    /// What a full history adds to a move's policy: that of the move anywhere,
    history_weight = 200;
    /// as a reply to the opponent's last move,
    reply_weight = 250;
    /// as a follow-up to our own,
    follow_up_weight = 200;
    /// and amid the same threats of either side.
    threats_weight = 150;

    /// The depth from which the table's move is tested for being the only good one,
    singular_depth = 480;
    /// by how much for each ply it must beat the others,
    singular_margin = 12;
    /// and the extension that it then gets.
    singular_extension = 64;

    /// The nodes that the search by fours may take at a leaf.
    leaf_fours = 120;
}
