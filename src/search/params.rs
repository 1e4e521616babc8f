//! Every margin and reduction of the search. Depths are in 64ths of a ply.

macro_rules! params {
    ($($(#[doc = $doc:literal])+ $name:ident = $value:literal, step $step:literal;)*) => {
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
            /// How far tuning pushes each number: far enough to show in games, and no further.
            pub const STEPS: &[i32] = &[$($step,)*];

            /// Each number with its name, for tuning.
            pub fn entries(&mut self) -> Vec<(&'static str, &mut i32)> {
                vec![$((stringify!($name), &mut self.$name),)*]
            }
        }
    };
}

params! {
    /// Half the first window around the last iteration's score.
    aspiration = 33, step 14;
    /// The depth that each iteration adds: about what a quiet move of the main line costs.
    iteration_depth = 80, step 16;

    /// The most that past errors add to the value: those after the same last move,
    correct_by_move = 136, step 50;
    /// after the same move of our own,
    correct_by_own_move = 93, step 45;
    /// after both,
    correct_by_both_moves = 166, step 55;
    /// amid the same threats of either side,
    correct_by_threats = 97, step 55;
    /// and those with the same best ranks.
    correct_by_ranks = 142, step 60;
    /// How fast errors are learned.
    correct_rate = 26, step 9;
    /// The 64ths of a value that come from the position before,
    parent_blend = 14, step 6;
    /// how many fewer after a move that the policy thinks wholly unlikely,
    parent_blend_by_gap = 11, step 16;
    /// and those from the position before a four and its block.
    four_blend = 5, step 7;
    /// What such a four takes off the value, if the policy thinks it wholly unlikely.
    wasted_four = 70, step 48;

    /// Reverse futility: the margin above beta at depth zero,
    futility_base = 1, step 18;
    /// what each ply adds to it,
    futility_per_ply = 59, step 13;
    /// what a threat against the mover adds,
    futility_threatened = 106, step 35;
    /// what more if that is an open three,
    futility_open_three = 82, step 40;
    /// and the 64ths of the value's correction that it adds.
    futility_doubt = 28, step 18;
    /// The 64ths of its lead over beta that a node pruned this way gives up.
    futility_discount = 33, step 12;
    /// Razoring: the margin below alpha at depth zero,
    razor_base = 115, step 40;
    /// what the square of the depth adds to it,
    razor_per_square = 118, step 25;
    /// the 64ths of it that are left if the mover has no attack to make,
    razor_idle = 27, step 11;
    /// and the 64ths that a threat against the mover adds.
    razor_threatened = 33, step 22;
    /// The 64ths of a stored search's depth that both margins leave out.
    table_trust = 31, step 16;
    /// How much shallower a stored search may be, and still settle a node,
    table_slack = 5, step 20;
    /// and what each ply adds to that.
    table_slack_per_ply = 11, step 6;
    /// A cutoff's score is drawn towards beta, which counts as much as a search of this depth.
    cutoff_doubt = 126, step 50;

    /// Below this depth, only the cells that look lively are rated at all.
    narrow_depth = 276, step 80;
    /// The moves tried at depth zero, in sixteenths,
    moves_base = 24, step 12;
    /// and what each ply adds.
    moves_per_ply = 24, step 8;
    /// How far a move's policy may fall below the best one's at depth zero,
    policy_gap_base = 532, step 110;
    /// what each ply adds,
    policy_gap_per_ply = 200, step 50;
    /// and what the principal variation adds.
    policy_gap_on_pv = 255, step 250;
    /// The depth at which the root prunes, for each iteration.
    root_width = 312, step 80;

    /// The depth that a move costs: a reply to an open three,
    defence_cost = 29, step 9;
    /// a reply to a four-three,
    four_three_defence_cost = 12, step 12;
    /// the quarters that each ply adds to both,
    defence_cost_per_ply = 19, step 13;
    /// a quiet move,
    quiet_cost = 100, step 12;
    /// a move that makes an open three and nothing more,
    three_cost = 82, step 14;
    /// and any stronger attack.
    attack_cost = 46, step 11;
    /// What it costs more for each factor of e by which the best move's probability is lower,
    spread_cost = 30, step 10;
    /// and the spread at which that is nothing.
    usual_spread = 146, step 50;
    /// What the table's move costs less, for which no spread is known.
    table_move_relief = 16, step 12;

    /// The reduction of a node without a table's move,
    unknown_reduction = 55, step 32;
    /// and the depth from which it applies.
    unknown_depth = 282, step 80;
    /// The reduction for each unit of log(depth) times log(move number).
    late_reduction = 16, step 8;
    /// The reduction for each factor of e by which a move's policy is below the best one's.
    policy_reduction = 64, step 13;
    /// The further reduction where a cut is expected.
    cut_reduction = 96, step 30;
    /// How much of its reduction a move is spared: an attack stronger than an open three,
    attack_relief = 77, step 35;
    /// a move where the opponent could make one,
    block_relief = 29, step 32;
    /// and every move.
    common_relief = 20, step 25;
    /// The depth that a re-search gains for each 64 by which the reduced search beat alpha more than usual.
    re_search_by_lead = 27, step 24;

    /// How fast the histories of moves learn.
    history_rate = 57, step 22;
    /// What a full history adds to a move's policy: that of the move anywhere,
    history_weight = 188, step 80;
    /// as a reply to the opponent's last move,
    reply_weight = 270, step 100;
    /// as a follow-up to our own,
    follow_up_weight = 133, step 80;
    /// and amid the same threats of either side.
    threats_weight = 112, step 70;

    /// The depth from which the table's move is tested for being the only good one,
    singular_depth = 542, step 110;
    /// by how much for each ply it must beat the others,
    singular_margin = 14, step 5;
    /// and the extension that it then gets.
    singular_extension = 75, step 28;

    /// The nodes that the search by fours may take at a leaf.
    leaf_fours = 116, step 50;

    /// On a game clock, the 64ths of its planned time that a move takes if the best move had all the nodes,
    time_base = 30, step 14;
    /// and what it takes more if the others had them all.
    time_by_rivals = 112, step 32;
    /// The 64ths by which that grows for each 100 that the score has fallen,
    time_by_fall = 46, step 22;
    /// and for each recent change of the best move.
    time_by_changes = 19, step 16;
}
