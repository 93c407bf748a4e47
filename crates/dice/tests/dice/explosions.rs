//! Explosions are exact wherever the question has finitely many answers that some depth decides.

use oddsmith_dice::{BigRational, Expression, Total, ratio};

use crate::totals;

#[test]
fn a_bounded_question_is_exact() {
    for (endless, limited) in [
        ("d6! > 300", "explode(d6,60) > 300"),
        ("3d6! + 2 >= d20", "explode(3d6,4) + 2 >= d20"),
        ("min(d4!, 200)", "min(explode(d4,60), 200)"),
        ("-d6! < -20", "explode(d6,4) > 20"),
        ("floor(d6!/4) >= 3", "explode(d6,3) >= 12"),
        (
            "{d8!,d6!}kh1 >= 12",
            "{explode(d8,3),explode(d6,3)}kh1 >= 12",
        ),
        ("{d2!,d100}kl1", "{explode(d2,60),d100}kl1"),
        ("3d6!!kl2 <= 9", "explode(3d6,2)kl2 <= 9"),
        ("count(4d6!!>=8)", "count(explode(4d6,2)>=8)"),
        (
            "let x = d6!; if x > 150 then 0 else x",
            "let x = explode(d6,30); if x > 150 then 0 else x",
        ),
        (
            "let x = d6!; x given x < 9",
            "let x = explode(d6,2); x given x < 9",
        ),
        ("d6!!r>12", "explode(d6,3)r>12"),
        ("(d4!)d6 >= 9", "(explode(d4,3))d6 >= 9"),
        ("3d6!kl3", "3d5"),
        ("count(5d6!==1>=2)", "5"),
        ("distinct(d2!)", "d2"),
        ("beats(d2!,2{1})", "{0:2,1,2}"),
        ("matches(d2!) >= 4", "d16 == 1"),
    ] {
        assert_eq!(totals(endless), totals(limited), "{endless}");
    }
}

#[test]
fn an_unbounded_one_is_cut_off_below_a_trillionth() {
    for (text, mean) in [
        ("d6!", ratio(21, 5)),
        ("30d6!", ratio(126, 1)),
        ("d10!>=9", ratio(55, 8)),
        ("count(5d10!>=8)", ratio(5, 3)),
        ("d6! - d6!", ratio(0, 1)),
        ("(d2!)d3!", ratio(9, 1)),
        ("d2! > d2!", ratio(1, 3)),
        ("let x = d6!; x given x > 60", ratio(321, 5)),
        ("let p = 3d6!!; highest(p,1) + lowest(p,2)", ratio(63, 5)),
    ] {
        let odds = text.parse::<Expression>().unwrap().odds().unwrap();
        assert!(
            odds.cut_off().unwrap() < ratio(1, 1_000_000_000_000),
            "{text}"
        );
        let error: BigRational = odds.known().mean(|&total| total) - mean;
        assert!(error.pow(2) < ratio(1, 1_000_000_000).pow(2), "{text}");
        assert_eq!(odds.outcomes().outcomes().last(), Some(&Total::CutOff));
    }
}
