use std::time::Duration;

use super::*;
use crate::{Amount, RankBy, Rules, Seeding, Style, best, elimination, knockout, random, score};

fn rules() -> Rules {
    Rules::from_castles(6).unwrap().with_soldiers(40.into())
}

fn rounds(rules: &Rules, count: u64) -> Vec<Field> {
    (0..count).map(|seed| random(rules, 80, Style::Leaning, seed).unwrap()).collect()
}

#[test]
fn the_fit_finds_the_weights_that_made_a_round() {
    let first = [random(&Rules::default(), 400, Style::Leaning, 1).unwrap()];
    let (control, mut rng) = (Control::default(), Pcg64Mcg::seed_from_u64(1));
    for shares in [[1.0, 0.0, 0.0], [0.3, 0.7, 0.0], [0.4, 0.1, 0.5]] {
        let history = History::new(&first, 0, &control).unwrap();
        let second = history.forecast(1, &Weights::new(shares, 1.0), 1000, &mut rng).unwrap();
        let both = [first[0].clone(), second];
        let fitted = fit::weights(&History::new(&both, 0, &control).unwrap(), 2, &mut rng, &control).unwrap();
        for ((fitted, made), assumed) in fitted.shares().into_iter().zip(shares).zip(Weights::ASSUMED.shares()) {
            assert!((fitted - made.midpoint(assumed)).abs() < 0.06, "{fitted} for {shares:?}");
        }
    }
}

#[test]
fn one_round_has_the_assumed_weights() {
    let advice = plan(&rounds(&rules(), 1), &PlanOptions::default(), &Control::default()).unwrap();
    assert_eq!((advice.weights, advice.trials, advice.complete), (Weights::ASSUMED, Effort::FULL.trials, true));
}

#[test]
fn against_all_rounds_the_plan_is_the_proved_best() {
    for rank_by in [RankBy::Wins, RankBy::Points] {
        let (rules, control) = (rules().with_rank_by(rank_by), Control::default());
        let rounds = rounds(&rules, 3);
        let pooled = Field::of(rules.clone(), rounds.iter().flat_map(Field::plans)).unwrap();
        let advice = plan(&rounds, &PlanOptions::default().with_basis(Basis::AllRounds), &control).unwrap();
        let record = score(&advice.prospects[0].plan, &pooled).unwrap().record;
        assert_eq!(rules.score(&record), best(&pooled, &Default::default(), &control).unwrap().score);
    }
}

#[test]
fn places_are_those_of_the_contest_itself() {
    let field = random(&rules(), 37, Style::Leaning, 3).unwrap();
    for plan in random(&rules(), 30, Style::Leaning, 4).unwrap().plans().map(Plan::from) {
        let joined = Field::of(rules(), field.plans().chain([&plan[..]])).unwrap();
        let place = |format: Format| format.places(std::slice::from_ref(&plan), &field, 0).unwrap()[0];
        let standings = crate::tournament(&joined).unwrap();
        assert_eq!(place(Format::RoundRobin), standings.iter().find(|standing| standing.index == 37).unwrap().rank);
        assert_eq!(elimination(&joined, 0).unwrap()[place(Format::Elimination) - 1], 37);
        let bracket = knockout(&joined, Seeding::RoundRobin).unwrap();
        let last_round =
            |seed| bracket.rounds.iter().rposition(|wars| wars.iter().any(|war| war.seeds.contains(&seed)));
        let reached = |seed: usize| (last_round(seed), seed == bracket.winner);
        let ours = bracket.seeds.iter().position(|&entry| entry == 37).unwrap();
        assert_eq!(place(Format::Knockout), 1 + (0..38).filter(|&seed| reached(seed) > reached(ours)).count());
    }
}

#[test]
fn every_format_gives_unlike_plans_that_any_number_of_threads_agree_on() {
    let rules = rules().with_soldiers(44.into()).with_enemy_soldiers(40.into());
    let rounds = rounds(&rules, 2);
    for format in [Format::RoundRobin, Format::Elimination, Format::Knockout] {
        let run = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| plan(&rounds, &PlanOptions::default().with_format(format), &Control::default())).unwrap()
        };
        let advice = run(1);
        assert_eq!(advice, run(3));
        let plans: Vec<Plan> = advice.prospects.iter().map(|prospect| prospect.plan.clone()).collect();
        assert!(plans.len() > 1 && plans.iter().all(|plan| plan.iter().copied().sum::<Amount>() == 44.into()));
        assert_eq!(choice::unlike(plans.clone()), plans);
        assert!(advice.prospects[0].forecast_rank < 20, "{format:?}: {advice:?}");
    }
}

#[test]
fn a_backtest_never_sees_the_round_that_it_plans_for() {
    let rules = Rules::from_castles(4).unwrap().with_soldiers(12.into());
    let mut rounds = rounds(&rules, 3);
    let plans = |rounds: &[Field]| {
        let finishes = backtest(rounds, &PlanOptions::default(), &Control::default()).unwrap();
        assert!(finishes.iter().all(|finish| finish.rank == score(&finish.plan, &rounds[finish.round]).unwrap().rank));
        Vec::from_iter(finishes.into_iter().filter(|finish| finish.method != Method::Equilibrium).map(|it| it.plan))
    };
    let before = plans(&rounds);
    let advice = plan(&rounds[..2], &PlanOptions::default().with_basis(Basis::Forecast), &Control::default()).unwrap();
    assert_eq!((before.len(), &before[7]), (8, &advice.prospects[0].plan));
    rounds[2] = random(&rules, 50, Style::Uniform, 9).unwrap();
    assert_eq!(plans(&rounds), before);
}

#[test]
fn the_likely_places_widen_after_a_round_that_surprised() {
    let (rules, control) = (rules(), Control::default());
    let steady = vec![random(&rules, 200, Style::Leaning, 1).unwrap(); 3];
    let range = |rounds: &[Field]| plan(rounds, &PlanOptions::default(), &control).unwrap().prospects[0].rank_range;
    // Everyone in the last round has seen through the plan that the first two suggest.
    let obvious = plan(&steady[..2], &PlanOptions::default(), &control).unwrap().prospects.swap_remove(0).plan;
    let counters = crate::best::annealed(&Field::of(rules.clone(), [&obvious[..]]).unwrap(), 200, 0, &control).unwrap();
    let wily = Field::of(rules, counters.iter().map(|plan| &plan[..])).unwrap();
    assert!(range(&steady)[1] <= 41 && range(&[steady[0].clone(), steady[1].clone(), wily])[1] > 150);
}

#[test]
fn with_no_time_there_is_still_a_plan() {
    let control = Control::default().with_time_limit(Duration::ZERO);
    let advice = plan(&rounds(&rules(), 3), &PlanOptions::default().with_format(Format::Knockout), &control).unwrap();
    assert_eq!((advice.complete, advice.trials, advice.prospects[0].plan.len()), (false, 1, 6));
}

#[test]
fn rounds_must_be_there_and_alike() {
    let refusal = |rounds: &[Field]| plan(rounds, &PlanOptions::default(), &Control::default()).unwrap_err();
    assert_eq!([refusal(&[]), refusal(&[Field::new(rules())])], [Error::EmptyField, Error::EmptyField]);
    assert!(matches!(refusal(&[rounds(&rules(), 1), rounds(&Rules::default(), 1)].concat()), Error::BadRules(_)));
}
