//! The default player on the bundled network.

use oddsmith_engine::{Board, Game, GameId, Rules, Simd, Size};
use oddsmith_ntuple::Network;
use oddsmith_players::DefaultPlayer;
use oddsmith_search::{Depth, Search};

fn board(packed: &str) -> Board {
    packed.parse().unwrap()
}

#[test]
fn it_wins_the_same_game_on_every_instruction_set() {
    let play = |simd| {
        let mut player = DefaultPlayer::with_network(Network::bundled().unwrap().with_simd(simd));
        let mut game = Game::new(Rules::STANDARD, GameId::new(3, 0));
        game.play_until(&mut player, Game::is_won).unwrap();
        assert!(game.is_won());
        (*game.board(), game.score())
    };
    let expected = play(Simd::PORTABLE);
    assert!(Simd::available().skip(1).all(|simd| play(simd) == expected));
}

#[test]
fn it_looks_further_in_danger() {
    let mut player = DefaultPlayer::new().unwrap();
    let [calm, tight] = ["8421100000000000", "edcb789a32101200"]
        .map(|packed| player.advise(&board(packed)).unwrap());
    assert!(calm.ranked()[0].value > 0.9 && tight.ranked()[0].value < 0.85);
    assert!(calm.depth() < tight.depth());
}

#[test]
fn it_merges_the_largest_tiles() {
    let mut game = Game::from_board(
        board("gfee123400120000"),
        Rules::STANDARD.four(),
        GameId::new(1, 0),
    );
    let mut player = DefaultPlayer::new().unwrap();
    game.play_until(&mut player, |game| game.moves() == 200)
        .unwrap();
    assert_eq!(game.board().max_tile().value(), 131_072);
}

#[test]
fn one_player_takes_every_size_and_keeps_its_limits() {
    let mut player = DefaultPlayer::new().unwrap();
    player.set_limits(Depth::clamped(2).into());
    for size in Size::all() {
        let mut game = Game::new(Rules::new(size, Rules::STANDARD.four()), GameId::new(1, 0));
        assert_eq!(player.advise(game.board()).unwrap().depth().get(), 2);
        game.play_until(&mut player, |game| game.moves() == 50)
            .unwrap();
        assert!(game.score() > 0, "{size}");
    }
}
