//! The opening rules: what the referee allows, and how the engine plays each role.

use std::collections::HashSet;
use std::time::Duration;

use tengen::Color::{Black, White};
use tengen::opening::OpeningRule::{LongPro, Pro, Rif, Soosyrv8, Swap, Swap1, Swap2, Taraguchi10, Yamaguchi};
use tengen::opening::Player::{First, Second};
use tengen::opening::{Action, Decision, Opening, OpeningRule, Step, opening_name};
use tengen::{Engine, Limits, Position, Rule, Size, Stop};

/// Four stones under Taraguchi-10, with no swap.
const FOUR: &str = "h8 white h9 black i9 white g7";

fn action(word: &str) -> Action {
    match word {
        "black" => Action::Take(Black),
        "white" => Action::Take(White),
        "add" => Action::AddTwo,
        "ten" => Action::OfferTen,
        _ => word.parse().map(Action::Declare).unwrap_or_else(|_| Action::Cell(word.parse().unwrap())),
    }
}

fn renju(moves: &str) -> Position {
    Position::from_moves(Rule::Renju, Size::default(), moves).unwrap()
}

/// An opening from the empty board, after these actions.
fn after(rule: OpeningRule, actions: &str) -> Opening {
    let mut opening = Opening::new(rule, renju("")).unwrap();
    actions.split_whitespace().for_each(|word| opening.apply(action(word)).unwrap());
    opening
}

fn decide_with(opening: &Opening, level: u8, limits: &Limits, stop: &Stop, seed: u64) -> Decision {
    let mut engine = Engine::new();
    engine.set_level(level).unwrap();
    engine.set_seed(Some(seed));
    opening.decide(&mut engine, limits, stop).unwrap()
}

fn decision(opening: &Opening, seed: u64) -> Decision {
    decide_with(opening, 10, &Limits::default().with_nodes(5000), &Stop::default(), seed)
}

#[test]
fn the_turn_and_the_colours_pass_as_each_rule_says() {
    for (rule, actions, turn, black) in [
        (Swap, "a1 b2", Some((First, Step::Place(1))), First),
        (Swap, "a1 b2 c3", Some((Second, Step::Choose)), First),
        (Swap, "a1 b2 c3 black", None, Second),
        (Swap2, "a1 b2 c3 white", None, First),
        (Swap2, "a1 b2 c3 add d4", Some((Second, Step::Place(1))), First),
        (Swap2, "a1 b2 c3 add d4 e6", Some((First, Step::Choose)), First),
        (Swap2, "a1 b2 c3 add d4 e6 white", None, Second),
        (Rif, "h8 h9 i9 black", Some((First, Step::Place(1))), Second),
        (Rif, "h8 h9 i9 black g7", Some((Second, Step::Offer(2))), Second),
        (Rif, "h8 h9 i9 white g7 i8 i7", Some((Second, Step::Keep)), First),
        (Rif, "h8 h9 i9 white g7 i8 i7 i7", None, First),
        (Soosyrv8, "h8 h9 i9 white g7", Some((Second, Step::Declare(8))), First),
        (Soosyrv8, "h8 h9 i9 black g7 3", Some((Second, Step::Choose)), Second),
        (Soosyrv8, "h8 h9 i9 black g7 3 white i8", Some((First, Step::Offer(2))), First),
        (Soosyrv8, "h8 h9 i9 white g7 1 white i8", Some((First, Step::Keep)), Second),
        (Swap1, "a1", Some((Second, Step::Choose)), First),
        (Swap1, "a1 black", None, Second),
        (Pro, "h8 a1", Some((First, Step::Place(1))), First),
        (Pro, "h8 a1 k8", None, First),
        (LongPro, "h8 h9 l8", None, First),
        (Yamaguchi, "h8 h9 i9", Some((First, Step::Declare(12))), First),
        (Yamaguchi, "h8 h9 i9 3 black a1", Some((Second, Step::Offer(3))), Second),
        (Yamaguchi, "h8 h9 i9 1 white a1 i8 i8", None, First),
        (Taraguchi10, "h8 black", Some((First, Step::Place(1))), Second),
        (Taraguchi10, "h8 black h9", Some((Second, Step::Choose)), Second),
        (Taraguchi10, FOUR, Some((First, Step::ChooseOrOffer)), First),
        (Taraguchi10, &format!("{FOUR} white"), Some((Second, Step::Place(1))), Second),
        (Taraguchi10, &format!("{FOUR} black l8"), Some((Second, Step::Choose)), First),
        (Taraguchi10, &format!("{FOUR} black l8 black"), None, Second),
        (Taraguchi10, &format!("{FOUR} ten a1"), Some((First, Step::Offer(9))), First),
        (Taraguchi10, &format!("{FOUR} ten a1 a2 a3 a4 a5 a6 a7 a8 a9 a10 a3"), None, First),
    ] {
        let opening = after(rule, actions);
        assert_eq!((opening.turn(), opening.holder(Black)), (turn, black), "{rule:?} {actions}");
    }
    assert_eq!(*after(Rif, "h8 h9 i9 white g7 i8 i7 i8").position(), renju("h8 h9 i9 g7 i8"));
}

#[test]
fn a_refused_action_is_explained_and_changes_nothing() {
    for (rule, actions, refused, cause) in [
        (Swap, "a1", "a1", "a1 is occupied"),
        (Swap, "a1", "white", "the next step is to place 2 stones"),
        (Swap, "a1 b2 c3", "add", "the next step is to choose a colour"),
        (Swap, "a1 b2 c3 white", "d4", "the opening is over"),
        (Swap2, "a1 b2 c3 add d4 e6", "add", "the next step is to choose a colour"),
        (Rif, "", "g8", "move 1 must be on h8"),
        (Rif, "h8", "h10", "move 2 must be next to h8"),
        (Soosyrv8, "h8 h9", "k8", "move 3 must be within two cells of h8"),
        (Rif, "h8 h9 h6 white h10 g7", "g7", "g7 is on offer already"),
        (Rif, "h8 h9 h6 white h10 g7", "i7", "i7 is the same as g7 under symmetry"),
        // The mirror line of this square is not the board's.
        (Rif, "h8 h9 i8 white i9 g7", "j7", "j7 is the same as g7 under symmetry"),
        (Rif, "h8 h9 i9 white g7 i8 i7", "i6", "i6 is not on offer"),
        (Soosyrv8, "h8 h9 i9 white g7", "9", "the next step is to ask for 1 to 8 fifth moves"),
        (Pro, "h8 h9", "j10", "move 3 must be at least 3 lines from h8"),
        (LongPro, "h8 h9", "k11", "move 3 must be at least 4 lines from h8"),
        (Taraguchi10, "h8 white h9 black i9 white", "l8", "move 4 must be within three cells of h8"),
        (Taraguchi10, &format!("{FOUR} black"), "m8", "move 5 must be within four cells of h8"),
        // Whoever swaps at the fourth stone may not offer ten.
        (Taraguchi10, &format!("{FOUR} white"), "ten", "the next step is to place a stone"),
        (Soosyrv8, "h8 h9 i9 white g7", "0", "the next step is to ask for 1 to 8 fifth moves"),
    ] {
        let mut opening = after(rule, actions);
        assert_eq!(opening.apply(action(refused)).unwrap_err().to_string(), cause);
        assert_eq!(opening, after(rule, actions));
    }
    // A mirroring that exchanges the colours is no symmetry.
    after(Rif, "h8 h9 i8 white i9 g7 g10");
}

#[test]
fn an_opening_may_be_set_and_has_its_name() {
    assert_eq!(Opening::new(Rif, renju("h8 h9 i9")).unwrap(), after(Rif, "h8 h9 i9"));
    assert_eq!(opening_name(&renju("h8 g8 g7 a1")), Some("D4 Kagetsu"));
    assert_eq!(opening_name(&renju("h8 g8 a1")), None);
    assert!(Opening::new(Rif, renju("a1 b2 c3")).is_ok());
    assert!(Opening::new(Rif, renju("a1 b2")).is_err());
}

#[test]
fn the_engine_plays_every_role_on_any_board_at_any_level_even_when_stopped() {
    let (running, stopped) = (Stop::default(), Stop::default());
    stopped.raise();
    let (brief, endless) = (Limits::default().with_nodes(2000), Limits::default().with_time(Duration::MAX));
    for rule in OpeningRule::ALL {
        for (size, level, limits, stop) in [
            ("15", 10, &brief, &running),
            ("5", 3, &brief, &running),
            ("6x5", 1, &brief, &running),
            ("22", 10, &endless, &stopped),
        ] {
            let Ok(mut opening) = Opening::new(rule, Position::new(Rule::Renju, size.parse().unwrap()))
            else {
                assert!(matches!((rule, size), (Pro | LongPro, "5" | "6x5")), "{rule:?} {size}");
                continue;
            };
            while opening.turn().is_some() {
                let actions = decide_with(&opening, level, limits, stop, 1).actions;
                assert!(!actions.is_empty());
                actions.into_iter().for_each(|action| opening.apply(action).unwrap());
            }
            assert_eq!(opening.position().to_move(), White, "{rule:?} {size}");
        }
    }
}

#[test]
fn the_engine_takes_the_better_side() {
    for (rule, actions, wanted) in [
        (Swap, "h8 a1 i9", "black"),
        (Swap, "a1 h8 o15", "white"),
        (Soosyrv8, "h8 h9 i9 white a1 1", "black"),
        (Swap1, "h8", "black"),
        (Swap1, "a1", "white"),
        (Taraguchi10, "h8 white h9 black i9 white e5", "ten"),
        (Rif, "h8 h9 i9 white g7 i8 a15", "a15"),
        (Rif, "h8 h9 i9 white g7 a15 i8", "a15"),
    ] {
        assert_eq!(decision(&after(rule, actions), 0).actions, [action(wanted)], "{rule:?} {actions}");
    }
    // After a useless fourth move, only the most fifth moves make up for it.
    let Action::Declare(count) = decision(&after(Soosyrv8, "h8 h9 i9 white a1"), 0).actions[0] else {
        panic!()
    };
    assert!(count > 4, "{count}");
}

#[test]
fn the_engine_varies_its_openings() {
    for rule in [Swap, Swap2, Rif, Soosyrv8, Yamaguchi, Swap1] {
        let offers: HashSet<_> = (0..12).map(|seed| decision(&after(rule, ""), seed).cells()).collect();
        assert!(offers.len() > 2, "{rule:?}");
    }
}

#[test]
fn each_prompt_names_the_stone_its_place_and_what_follows() {
    let prompts = |rule, actions: &str| {
        let mut opening = Opening::new(rule, Position::new(Rule::Renju, Size::default())).unwrap();
        let mut prompts = vec![opening.prompt().unwrap()];
        for word in actions.split(' ') {
            let action = match word {
                "black" | "white" => Action::Take(if word == "black" { Black } else { White }),
                "add" => Action::AddTwo,
                "ten" => Action::OfferTen,
                _ => word.parse().map_or_else(|_| Action::Cell(word.parse().unwrap()), Action::Declare),
            };
            opening.apply(action).unwrap();
            prompts.extend(opening.prompt());
        }
        prompts
    };
    assert_eq!(
        prompts(Taraguchi10, "h8 black h9 white i9 black g7 ten b1")[1..],
        [
            "Pick a colour. White then places stone 2.",
            "Place a white stone, next to h8. Your opponent then picks a colour.",
            "Pick a colour. Black then places stone 3.",
            "Place a black stone, in the central 5x5. Your opponent then picks a colour.",
            "Pick a colour. White then places stone 4.",
            "Place a white stone, in the central 7x7. Your opponent then picks a colour, or an offer of ten fifth moves.",
            "Pick a colour. Black then places stone 5. Or stay Black and offer ten fifth moves, for your opponent to keep one.",
            "Offer a black fifth move, 1 of 10, anywhere that mirrors no other. Your opponent then keeps one.",
            "Offer a black fifth move, 2 of 10, anywhere that mirrors no other. Your opponent then keeps one.",
        ]
    );
    for (rule, actions, last) in [
        (Swap2, "h8 a1 i9 add", "Place a white stone, 1 of 2, anywhere. Your opponent then picks a colour."),
        (Swap1, "h8", "Pick a colour. White then moves, and the colours are settled."),
        (
            LongPro,
            "h8 h9",
            "Place a black stone, at least 4 lines from h8. Your opponent then moves as White, in ordinary play.",
        ),
        (
            Soosyrv8,
            "h8 h9 i9 white",
            "Place a white stone, anywhere. You then say how many fifth moves Black must offer.",
        ),
        (
            Yamaguchi,
            "h8 h9 i9 3 black",
            "Place a white stone, anywhere. Your opponent then offers 3 fifth moves.",
        ),
        (
            Rif,
            "h8 h9 i9 white g7 a1 a2",
            "Keep one of the black fifth moves, and the others go. You then move as White, in ordinary play.",
        ),
    ] {
        assert_eq!(prompts(rule, actions).last().unwrap(), last);
    }
}
