use tengen::record::Record;
use tengen::review::Review;
use tengen::{
    Color, Engine, Error, Limits, Outcome, Position, ProofStep, Rank, Rule, Shape, Stop, Symmetry, Threat,
    Threats, Verdict, WinKind,
};

use crate::{cell, cells, position};

const TWO_TWOS: &str = "h8 a1 i8 a15 j9 o1 j10 o15";

#[test]
fn the_policy_covers_every_legal_move_and_turns_with_the_board() {
    let (mut engine, game) = (Engine::new(), position(Rule::Renju, "f10 a1 g10 c1 h8 e1 h9 o15"));
    let evaluation = engine.evaluate(&game).unwrap();
    let mut points: Vec<_> = evaluation.policy.iter().map(|prior| prior.point).collect();
    points.sort();
    assert_eq!(points, game.legal_moves().collect::<Vec<_>>());
    assert!((evaluation.policy.iter().map(|prior| prior.probability).sum::<f64>() - 1.0).abs() < 1e-9);
    assert!(evaluation.score.win_rate() > 0.7 && evaluation.score.mate().is_none());
    let [best, second] = [evaluation.policy[0], evaluation.policy[1]];
    assert!(((best.probability / second.probability).ln() - (best.logit - second.logit)).abs() < 1e-9);

    let symmetry = Symmetry::all(game.size()).last().unwrap();
    let turned = engine.evaluate(&game.transformed(symmetry)).unwrap();
    assert_eq!(
        (turned.score, turned.policy[0].point),
        (evaluation.score, symmetry.apply(best.point, game.size()))
    );

    let block = engine.evaluate(&position(Rule::Renju, "a1 h8 a2 i8 a3 o1 a4")).unwrap().policy[0];
    assert_eq!((block.point, block.probability), (cell("a5"), 1.0));
}

#[test]
fn threats_answer_for_any_point() {
    let threats = Threats::new(&position(Rule::Freestyle, "h8 a1 i8 o1 j8 a15 k8")).unwrap();
    assert_eq!((threats.threat(), threats.defences()), (Threat::Five, &[][..]));
    assert_eq!(threats.forced_score().unwrap().mate(), Some(-2));
    assert_eq!(threats.shapes(cell("g8"), Color::Black)[0], Shape::Five);
    for point in cells("h8 p1 z26") {
        assert_eq!(threats.rank(point, Color::Black), Rank::Nothing);
        assert_eq!(
            (threats.shapes(point, Color::Black), threats.classic_score(point, Color::Black)),
            ([Shape::Dead; 4], 0)
        );
    }
}

/// Follows a proof against every legal defence for `width` moves, and against the listed ones after that.
fn wins_by(mut game: Position, step: ProofStep, width: usize) -> bool {
    let attacker = game.to_move();
    game.play(step.attack()).unwrap();
    let defences: Vec<_> = if width > 0 {
        game.legal_moves().collect()
    } else {
        step.defences().map(|(defence, _)| defence).collect()
    };
    defences.into_iter().all(|defence| {
        let mut after = game.clone();
        after.play(defence).unwrap();
        match step.answer(defence) {
            Some(next) => next.length() < step.length() && wins_by(after, next, width.saturating_sub(1)),
            None => Threats::new(&after).unwrap().forced_score().unwrap().mate() == Some(1),
        }
    }) && game.outcome().is_none_or(|outcome| outcome == Outcome::Win(attacker))
}

#[test]
fn a_proof_can_be_walked_against_any_defence() {
    let game = position(Rule::Freestyle, TWO_TWOS);
    let Verdict::Win(proof) = Engine::new().solve(&game, WinKind::Vct, &Limits::default()).unwrap().verdict
    else {
        panic!("two open twos that cross are a win");
    };
    assert!(wins_by(game, proof.first_step(), 1));
    let tree = Record::from_proof(&proof).unwrap().tree;
    let first = &tree[tree.main_line().nth(1).unwrap()];
    assert_eq!(first.turn.unwrap().point, Some(proof.first_step().attack()));
    assert!(first.notes().comment.starts_with("Any other move loses to "));
}

#[test]
fn a_review_reports_progress_and_can_be_stopped() {
    let record = Record::from_position(&position(Rule::Freestyle, TWO_TWOS));
    let (mut engine, limits, stop) = (Engine::new(), Limits::default().with_nodes(300), Stop::default());
    let mut done = Vec::new();
    let review = Review::with_progress(&mut engine, &record, &limits, &stop, |part| done.push(part)).unwrap();
    assert!(review.moves.len() == 8 && done.len() > 8 && done.is_sorted() && done[done.len() - 1] <= 1.0);
    assert_eq!(Review::new(&mut engine, &record, &limits), Ok(review));

    let stop_half_way = |part| {
        if part > 0.5 {
            stop.raise();
        }
    };
    assert_eq!(
        Review::with_progress(&mut engine, &record, &limits, &stop, stop_half_way),
        Err(Error::Stopped)
    );
    let empty = Record::from_position(&position(Rule::Freestyle, ""));
    assert_eq!(Review::new(&mut engine, &empty, &limits), Err(Error::NothingToReview));
}
