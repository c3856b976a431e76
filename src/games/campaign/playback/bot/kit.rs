//! How a bot spends its points, picks its gear, and uses the town.

use crate::{
    data::Id,
    games::campaign::{
        rules::{AttributeId, ClassId, Element, SiteId, SiteKind},
        sim::{Act, ItemRoll, View},
    },
    sim::{Order, QuestState, RecipeId, SlotId},
};

/// The bot takes the twist of a named piece to be worth this share of its damage.
const NAMED_WORTH: f64 = 0.1;

/// The most pressing order for the hero's build: spend a point, change material, or equip or discard gear.
pub(super) fn build_order(view: View, class: ClassId, only: Option<AttributeId>) -> Option<Order> {
    let rules = view.rules;
    let hero = view.hero;
    if view.unspent() > 0 {
        // The primary stat of the class's first passive gets two points for each one that another stat gets.
        let favourite = rules
            .hero
            .passives
            .iter()
            .find(|(_, passive)| *passive.class == class)
            .map(|(_, passive)| *passive.primary);
        let need = |&attribute: &Id<_>| {
            (hero.points[attribute.index()] + 1) * if Some(attribute) == favourite { 1 } else { 2 }
        };
        return only
            .or_else(|| rules.hero.attributes.ids().min_by_key(need))
            .map(|attribute| Act::Spend(attribute).into());
    }
    let best = hero.materials.iter().copied().max_by_key(|&material| {
        (rules[material].element == Element::Divine, rules[material].element != Element::Umbral)
    });
    if let Some(material) = best.filter(|&best| best != hero.material) {
        return Some(Act::Attune(material).into());
    }
    let present = gear_score(view, None);
    let upgrade = spares(view)
        .find(|(_, roll)| gear_score(view, Some(roll)) > present * 1.001 || view.item_replaced_by(roll).is_none());
    let cheapest = || {
        spares(view).min_by_key(|(_, roll)| roll.price(rules)).filter(|_| view.room_in_bag() == 0 && !view.is_in_town())
    };
    upgrade.map(|(slot, _)| Act::Wear(slot).into()).or_else(|| cheapest().map(|(slot, _)| Order::Discard(slot)))
}

fn spares(view: View<'_>) -> impl Iterator<Item = (SlotId, &ItemRoll)> {
    view.game
        .slots()
        .filter(|(_, slot)| slot.spare().is_some())
        .filter_map(move |(slot, _)| Some((slot, view.roll_in(slot)?)))
}

/// The hero's damage per second times effective HP, with the item `with` equipped if one is given.
fn gear_score(view: View, with: Option<&ItemRoll>) -> f64 {
    let sheet = with.map_or_else(|| view.sheet(), |item| view.sheet_wearing(item));
    let resisted = f64::from(sheet.resistance(Element::Physical) + sheet.resistance(Element::Umbral)) / 200.0;
    let kept =
        view.worn().map(|(_, roll)| roll).filter(|worn| with.is_none_or(|new| view.slot_of(new) != view.slot_of(worn)));
    let named = kept.chain(with).filter(|roll| view.rules[roll.gear].named.is_some()).count();
    let damage = f64::from(sheet.attack_damage()) / sheet.attack_every().seconds() * (1.0 + NAMED_WORTH * named as f64);
    damage * f64::from(sheet.max_hp()) / (1.001 - resisted)
}

/// Orders to try at a town service. Most of them will be refused.
pub(super) fn service_orders(view: View, site: SiteId) -> Vec<Order> {
    let shared = view.game.rules;
    let rules = view.rules;
    match &rules[site].kind {
        SiteKind::Board => rules.story.bounties.iter().map(|(_, bounty)| Order::Accept(*bounty.quest)).collect(),
        SiteKind::Trader(_) => {
            let sales = spares(view).map(|(slot, _)| Act::Sell(slot));
            let coin = view.game.stored(*rules.loot.coin);
            let offers =
                view.gear_for_sale().into_iter().enumerate().filter_map(|(place, offer)| Some((place, offer?)));
            let affordable = offers.filter(|(_, (_, price))| u64::from(*price) <= coin);
            let scored = affordable.map(|(place, (roll, _))| (place, gear_score(view, Some(&roll))));
            let best =
                scored.filter(|&(_, score)| score > 1.05 * gear_score(view, None)).max_by(|a, b| a.1.total_cmp(&b.1));
            sales.chain(best.map(|(place, _)| Act::BuyGear(place))).map(Order::from).collect()
        }
        SiteKind::Works(building) if view.game.busy_for(**building).0 == 0 => {
            let is_affordable =
                |&recipe: &RecipeId| shared[recipe].goods().all(|(good, count)| view.game.stored(good) >= count);
            let (seals, crafts): (Vec<_>, Vec<_>) =
                shared.recipes_at(**building).filter(is_affordable).partition(|&recipe| shared[recipe].improves);
            // Skip the first gear slot: the hero cannot go without a weapon while it is being socketed.
            let open = view
                .worn()
                .find(|(_, roll)| rules[roll.tier].socket && roll.seal.is_none() && view.slot_of(roll).index() > 0);
            let job = match (seals.first(), open) {
                (Some(&recipe), Some((slot, _))) => vec![Order::Unequip(slot), Order::Improve { recipe, slot }],
                // The most expensive Recipes are listed last, so try those first.
                _ => crafts.into_iter().rev().map(Order::Start).collect(),
            };
            job.into_iter().chain(tempering(view)).collect()
        }
        _ => Vec::new(),
    }
}

/// Spends what coin is left on the worn pieces, each in turn.
fn tempering(view: View<'_>) -> impl Iterator<Item = Order> {
    const ROUNDS: usize = 6;
    let coin = view.game.stored(*view.rules.loot.coin);
    let affordable = move |roll| view.price_to_temper(roll).is_some_and(|price| u64::from(price) <= coin);
    (0..ROUNDS)
        .flat_map(move |_| view.worn().filter(move |(_, roll)| affordable(roll)))
        .map(|(slot, _)| Act::Temper(slot).into())
}

pub(super) fn has_business(view: View, site: SiteId) -> bool {
    match view.rules[site].kind {
        SiteKind::Board => {
            view.rules.story.bounties.iter().any(|(_, bounty)| view.game.quest(*bounty.quest) == QuestState::Available)
        }
        SiteKind::Rest => view.hero.sips < view.rules.hero.flask.sips.get(),
        SiteKind::Person => view.talk_at(site).is_some_and(|talk| !view.rules[talk].repeats),
        _ => !service_orders(view, site).is_empty(),
    }
}
