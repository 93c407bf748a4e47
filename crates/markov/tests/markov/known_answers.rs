//! Chains whose answers are published or have a closed form.

use std::collections::HashMap;

use oddsmith_markov::{Chain, Distribution, Error, ratio};

use crate::support::{chain, strings};

#[test]
fn snakes_and_ladders_as_published() {
    let jumps = "1>38 4>14 9>31 21>42 28>84 36>44 51>67 71>91 80>100 \
        16>6 47>26 49>11 56>53 62>19 64>60 87>24 93>73 95>75 98>78";
    let jumps = jumps.split(' ').filter_map(|jump| jump.split_once('>'));
    let jumps: HashMap<u8, u8> = jumps
        .map(|(a, b)| (a.parse().unwrap(), b.parse().unwrap()))
        .collect();
    let die = Distribution::uniform(1..=6).unwrap();
    let land = |square: u8, to: u8| {
        if to > 100 {
            square
        } else {
            *jumps.get(&to).unwrap_or(&to)
        }
    };
    let game = Chain::explore([0], 101, |&square| {
        die.map(|roll| land(square, square + roll))
    })
    .unwrap();
    let turns = game.step_moments(|&square| square == 100).unwrap();
    assert_eq!(
        turns.mean.start().to_string(),
        "225837582538403273407117496273279920181931269186581786048583/\
         5757472998140039232950575874628786131130999406013041613400"
    );
    assert_eq!(
        format!("{:.10}", turns.variance.start().to_f64()),
        "636.2984613449"
    );
}

#[test]
fn the_knuth_yao_die_is_fair() {
    let flips = [[1, 2], [3, 4], [5, 6], [1, 11], [12, 13], [14, 15], [2, 16]];
    let flip =
        |&state: &usize| Distribution::uniform(*flips.get(state).unwrap_or(&[state; 2])).unwrap();
    let die = Chain::explore([0], 13, flip).unwrap();
    let faces = die.first_hit(&0, |&state| state > 10).unwrap();
    assert_eq!(
        strings(faces.into_iter().map(|(_, chance)| chance)),
        ["1/6"; 6]
    );
    assert_eq!(
        strings(
            die.absorption()
                .unwrap()
                .iter()
                .map(|chances| chances.start())
        ),
        ["1/6"; 6]
    );
    let flips = die.step_moments(|&state| state > 10).unwrap();
    assert_eq!(
        strings([flips.mean.start(), flips.variance.start()]),
        ["11/3", "16/9"]
    );
}

fn haddad_monmege(n: i32) -> Chain<i32> {
    let step = |&state: &i32| match state - n {
        0 => Distribution::weighted([(n - 1, 7), (n + 1, 3)]).unwrap(),
        offset if offset.abs() == n => Distribution::certain(state),
        offset => Distribution::uniform([n, state + offset.signum()]).unwrap(),
    };
    Chain::explore([n], 1000, step).unwrap()
}

#[test]
fn haddad_monmege_does_not_mislead() {
    for (n, mean) in [(20, "1572862"), (100, "1901475900342344102245054808062")] {
        let chain = haddad_monmege(n);
        assert_eq!(
            chain.reach(|&state| state == 0).unwrap().start(),
            ratio(7, 10)
        );
        assert_eq!(
            chain
                .steps(|&state| state % (2 * n) == 0)
                .unwrap()
                .start()
                .to_string(),
            mean
        );
    }
}

#[test]
fn a_fair_step_takes_the_product_of_the_two_distances() {
    let size = 500;
    let step =
        |&cell: &i64| Distribution::uniform([(cell + 1) % size, (cell + size - 1) % size]).unwrap();
    let ring = Chain::explore([0], 500, step).unwrap();
    for (&cell, mean) in ring.steps(|&cell| cell == 0).unwrap().iter() {
        assert_eq!(mean, ratio(cell * (size - cell), 1));
    }
}

#[test]
fn classes_know_their_periods() {
    let chain = chain("0 1/2 0 0 1/2; 0 0 1 0 0; 0 0 0 1 0; 0 1 0 0 0; 0 0 1/2 0 1/2");
    let classes = chain
        .classes()
        .into_iter()
        .map(|class| (class.states, class.closed, class.period));
    let expected = [
        (vec![&0], false, None),
        (vec![&1, &2, &3], true, Some(3)),
        (vec![&4], false, Some(1)),
    ];
    assert_eq!(classes.collect::<Vec<_>>(), expected);
}

#[test]
fn rewards_may_be_negative_in_a_chain() {
    let chain = chain("1/2 1/2; 0 1");
    let total = chain
        .reward_moments(|&state| state == 1, |_| ratio(-3, 2))
        .unwrap();
    assert_eq!(
        strings([total.mean.start(), total.variance.start()]),
        ["-3", "9/2"]
    );
}

#[test]
fn a_quantile_at_the_limit_needs_a_bounded_way() {
    let turns = |text, above, below| chain(text).quantile(&0, |&s| s == 1, &ratio(above, below));
    assert_eq!(turns("5/6 1/6; 0 1", 9, 10), Ok(Some(13)));
    assert_eq!(turns("5/6 1/6; 0 1", 11, 36), Ok(Some(2)));
    assert_eq!(turns("5/6 1/6; 0 1", 0, 1), Ok(Some(0)));
    assert_eq!(turns("5/6 1/6; 0 1", 1, 1), Ok(None));
    assert_eq!(turns("0 1/2 1/2; 0 1 0; 0 0 1", 1, 2), Ok(Some(1)));
    assert_eq!(turns("0 1/2 1/2; 0 1 0; 0 0 1", 2, 3), Ok(None));
    let chain = haddad_monmege(20);
    let slow = chain.quantile(&20, |&state| state == 0, &ratio(1, 2));
    assert!(matches!(slow, Err(Error::TooLarge { what: "turns", .. })));
}
