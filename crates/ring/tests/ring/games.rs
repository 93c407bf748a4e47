//! Whole games against published figures, and each new rule on a board small enough to do by hand.

use oddsmith_ring::markov::Decimal;
use oddsmith_ring::{
    Board, Cell, Choice, Effect, Error, Expectation, Moment, Policy, Ring, Walk, ratio,
};

use crate::support::walk_in;

fn to_the_crown(strength: i64, craft: i64) -> Walk {
    let board = Board::preset("talisman").unwrap();
    let board = board
        .with_values([("strength", strength), ("craft", craft)])
        .unwrap();
    Walk::on(board, [Cell(48)]).unwrap()
}

fn mean(file: &str, target: usize) -> Expectation {
    walk_in(file, target).duration(Cell(0)).unwrap().mean
}

#[test]
fn the_crown_is_17_turns_from_the_village() {
    let mean = to_the_crown(9, 3).duration(Cell(0)).unwrap().mean;
    assert_eq!(mean.to_string(), "5220632602287217723/304455062809497600");
    assert_eq!(format!("{mean:.4}"), "17.1475");
}

#[test]
fn the_crown_is_never_left() {
    let board = Board::preset("talisman").unwrap();
    let turns = Walk::on(board, [Cell(44)])
        .unwrap()
        .duration(Cell(48))
        .unwrap();
    assert_eq!(turns.mean, Expectation::Infinite);
}

#[test]
fn a_character_turns_back_from_a_werewolf_that_is_too_strong() {
    let walk = to_the_crown(4, 12);
    let best = |against| {
        Ok::<_, Error>(
            walk.advise_at(&Moment::on_trial(Cell(45), 1, against))?
                .best(),
        )
    };
    assert_eq!(best(Some(2)), Ok(Choice::GoOn));
    assert_eq!(best(Some(8)), Ok(Choice::TurnBack(Cell(46))));
    assert_eq!(best(Some(12)), Ok(Choice::TurnBack(Cell(46))));
    for against in [None, Some(13)] {
        assert!(matches!(best(against), Err(Error::ImpossibleMoment(_))));
    }
}

#[test]
fn a_retreat_goes_all_the_way_and_meets_no_effects() {
    let file =
        "size = 5\nshape = 'line'\ndice = 1\ntowards = 4\nretreat_to = 0\neffects.1.lose_turns = 3";
    for policy in [Policy::Nearest, Policy::default()] {
        let turns = |from, to| {
            walk_in(file, to)
                .with_policy(policy.clone())
                .again()
                .duration(Cell(from))
                .unwrap()
                .mean
        };
        assert_eq!(turns(3, 0), ratio(3, 1));
        assert_eq!(turns(4, 2), ratio(2, 1));
    }
    // Four steps back, four forwards, and three turns lost on the way forwards only.
    assert_eq!(
        walk_in(file, 4).again().duration(Cell(4)).unwrap().mean,
        ratio(11, 1)
    );
}

#[test]
fn doubles_need_dice_that_can_roll_them() {
    let board = Board::from_toml("size = 20\ndoubles = true").unwrap();
    let walk = |dice: &str| Walk::new(board.clone(), dice.parse().unwrap(), [Cell(7)]).map(drop);
    for dice in ["d6", "d6+1", "3", "d2+{3,4}"] {
        assert!(matches!(walk(dice), Err(Error::NoDoubles(_))), "{dice}");
    }
    assert_eq!(walk("2d6"), Ok(()));
}

#[test]
fn talisman_advice_tries_the_sentinel_and_takes_the_ferry() {
    let (strong, weak) = (to_the_crown(12, 3), to_the_crown(4, 12));
    let Choice::Move(best) = strong.advise(Cell(3), &[4]).unwrap().best() else {
        panic!()
    };
    assert_eq!((best.landing, best.tests().len()), (Cell(25), 1));
    // With Strength 4 the Sentinel cannot be beaten, and the only way in is by the ferry.
    let advice = weak.advise(Cell(3), &[4]).unwrap();
    assert_eq!(advice.best().action(), "anticlockwise");
    assert!(
        advice
            .choices()
            .iter()
            .any(|(choice, _)| choice.action() == "try")
    );

    let ferry = Moment::offered_to(weak.board(), Cell(18), Cell(36)).unwrap();
    let advice = weak.advise_at(&ferry).unwrap();
    let choices: Vec<Choice> = advice.choices().iter().map(|&(choice, _)| choice).collect();
    assert_eq!(choices, [Choice::Accept(Cell(36)), Choice::Decline]);

    let held = weak
        .advise_at(&Moment::rolled(Cell(36), &[3]).while_held())
        .unwrap();
    assert_eq!((held.choices().len(), held.best().action()), (1, "stay"));
    assert_eq!(weak.advise(Cell(44), &[]).unwrap().best().action(), "cross");
    for moment in [
        Moment::offered(Cell(18), 2),
        Moment::rolled(Cell(0), &[1]).while_held(),
    ] {
        assert!(matches!(
            weak.advise_at(&moment),
            Err(Error::ImpossibleMoment(_))
        ));
    }
}

/// Truman Collins's figures.
#[test]
fn monopoly_has_its_published_shares() {
    let walk = Walk::roaming(Board::preset("monopoly").unwrap()).unwrap();
    let shares = walk.shares(Cell(0)).unwrap();
    let published = [24, 0, 39].map(|cell| format!("{:.6}", Decimal(&shares[cell])));
    assert_eq!(published, ["0.031858", "0.030961", "0.026260"]);
}

#[test]
fn monopoly_advice_knows_doubles() {
    let walk = Walk::on(Board::preset("monopoly").unwrap(), [Cell(39)]).unwrap();
    assert_eq!(walk.advise(Cell(0), &[4]), Err(Error::MayBeDouble(4)));
    assert_eq!(walk.advise(Cell(0), &[3]), walk.advise(Cell(0), &[1, 2]));
    let third = Moment::rolled(Cell(0), &[2, 2]).after_doubles(2);
    let advice = walk.advise_within_at(&third, 3).unwrap();
    assert_eq!(advice.best(), Choice::Penalty(Effect::GoTo(Cell(10))));
}

/// Althoen, King and Schilling's figures.
#[test]
fn snakes_and_ladders_has_its_published_length() {
    let walk = Walk::on(Board::preset("snakes-and-ladders").unwrap(), [Cell(100)]).unwrap();
    let journey = walk.journey(Cell(0)).unwrap();
    let turns = journey.duration().unwrap();
    assert_eq!(
        turns.mean.to_string(),
        "225837582538403273407117496273279920181931269186581786048583/\
         5757472998140039232950575874628786131130999406013041613400"
    );
    assert_eq!(format!("{:.10}", turns.variance), "636.2984613449");
    let length = journey.length(9).unwrap();
    assert!(length.outcomes().eq(&[Some(7), Some(8), Some(9), None]));
    assert_eq!(
        length.chance(Option::is_some),
        journey.within(9).unwrap()[9]
    );
}

#[test]
fn each_new_effect_takes_its_turns() {
    let track = |effects: &str| mean(&format!("size = 7\nend = 'pass'\ndice = 1\n{effects}"), 6);
    assert_eq!(track("effects.1.move_by = 3"), ratio(3, 1));
    assert_eq!(track("effects.1.move_again = true"), ratio(5, 1));
    assert_eq!(track("effects.1.go_to_next = [0, 5, 3]"), ratio(4, 1));
    assert_eq!(track("effects.1.offer = [0, 5]"), ratio(3, 1));
    assert_eq!(
        track("effects.2 = { trial = '1/3', times = 2 }"),
        ratio(10, 1)
    );
    assert_eq!(track("effects.2.hold_until = 2"), Expectation::Infinite);
}

#[test]
fn a_goose_after_a_bounce_flies_backwards() {
    // 0 -> 4, and then over the finish at 5 back to the goose on 2, which leads on to 0 and not to 4.
    let file = "size = 6\nend = 'bounce'\ndice = 4\neffects.2.move_again = true";
    let chain = walk_in(file, 5).chain().unwrap();
    let next = chain.next(&Cell(4).into()).unwrap();
    assert!(next.outcomes().map(|position| position.cell).eq([Cell(0)]));
}

#[test]
fn going_to_jail_loses_the_roll_that_a_double_owes() {
    let file = |effect| {
        format!("size = 9\nend = 'pass'\ndice = '2d1'\ndoubles = true\neffects.2 = {effect}")
    };
    assert_eq!(mean(&file("{ go_to = 4 }"), 8), ratio(1, 1));
    assert_eq!(
        mean(&file("{ go_to = 4, ends_turn = true }"), 8),
        ratio(2, 1)
    );
}

#[test]
fn a_region_without_a_way_in_takes_for_ever() {
    let file =
        "regions = [{ size = 3 }, { size = 3 }]\nlinks = [{ from = 3, to = 0, one_way = true }]";
    for policy in [
        Policy::Nearest,
        Policy::Forward,
        Policy::Optimal { rerolls: 1 },
    ] {
        let journey = walk_in(file, 4)
            .with_policy(policy)
            .journey(Cell(0))
            .unwrap();
        assert_eq!(journey.duration().unwrap().mean, Expectation::Infinite);
        assert_eq!(journey.quantile(&ratio(1, 2)), Ok(None));
        assert_eq!(journey.race(2).unwrap(), [ratio(0, 1), ratio(0, 1)]);
    }
}

#[test]
fn again_counts_only_landings() {
    let back = Walk::on(Ring::new(24).unwrap(), [Cell(6)]).unwrap().again();
    let within = [ratio(0, 1), ratio(0, 1), ratio(1, 6), ratio(11, 36)];
    assert_eq!(back.within(Cell(6), 3).unwrap(), within);
    // On the finish every roll is wasted, which is no landing.
    let stuck = walk_in("size = 4\nend = 'stay'", 3).again();
    assert_eq!(stuck.duration(Cell(3)).unwrap().mean, Expectation::Infinite);
    assert_eq!(stuck.simulate(Cell(3), 2, 10, 0).unwrap(), [0, 0, 0]);
}

#[test]
fn shares_count_rolls_and_weigh_the_parts_that_catch_the_player() {
    let shares = |file| {
        Walk::roaming(Board::from_toml(file).unwrap())
            .unwrap()
            .shares(Cell(0))
    };
    let delays =
        "size = 3\ndice = 1\neffects = { 0.lose_turns = 9, 1.roll_again = true, 2.trial = '1/9' }";
    assert_eq!(shares(delays).unwrap(), vec![ratio(1, 3); 3]);
    // The first step back, out of a hopeless trial, is not part of the roll before it.
    let retreat = "size = 3\nend = 'stay'\ndice = 1\nretreat_to = 0\neffects.2.trial = 0";
    assert_eq!(
        shares(retreat).unwrap(),
        [1, 2, 1].map(|quarters| ratio(quarters, 4))
    );
    let traps =
        "size = 4\ndice = 'd3'\neffects = { 1.hold_until = 9, 2.go_to = 1, 3.hold_until = 9 }";
    assert_eq!(
        shares(traps).unwrap(),
        [0, 2, 0, 1].map(|thirds| ratio(thirds, 3))
    );
}
