//! The page of the site that the hero is visiting: a trader, the stash, a Building, the bounty board, a waypoint.

use bevy_egui::egui::{Rect, Ui};
use egui_phosphor::fill as glyph;

use super::{Screen, choices, inventory};
use crate::{
    data::{Id, Ref},
    games::campaign::{
        rules::{Amount, BountyId, SiteKind},
        sim::Act,
    },
    sim::{BuildingId, Good, Order, QuestState, SlotId},
    ui::{
        controls::Command,
        hud,
        hud::{
            cards, widgets,
            widgets::{Button, Look},
        },
        theme,
        theme::{BODY, SMALL},
    },
};

pub(in crate::games::campaign::ui) fn offers_service(kind: &SiteKind) -> bool {
    use SiteKind::*;
    matches!(kind, Trader(_) | Stash | Board | Works(_) | Lethe | Classes | Waypoint)
}

pub(super) fn page(screen: Screen, room: Rect) -> Option<Rect> {
    let id = screen.view.visit().site?;
    let site = &screen.view.rules[id];
    let page = |width, content: &dyn Fn(&mut Ui)| Some(screen.page(room, &site.name, width, content));
    match &site.kind {
        SiteKind::Trader(wares) => page(860.0, &|ui| trader(screen, ui, wares)),
        SiteKind::Stash => page(860.0, &|ui| stash(screen, ui)),
        SiteKind::Works(building) => page(900.0, &|ui| works(screen, ui, **building)),
        SiteKind::Board => page(720.0, &|ui| board(screen, ui)),
        SiteKind::Classes => page(940.0, &|ui| choices::classes(screen, ui)),
        SiteKind::Lethe => page(480.0, &|ui| respec(screen, ui)),
        SiteKind::Waypoint => page(420.0, &|ui| waypoints(screen, ui)),
        SiteKind::Clue(text) => page(520.0, &|ui| {
            widgets::parchment(ui, false, false, |ui| widgets::text(ui, text, theme::serif(19.0), theme::INK));
            if screen.view.caches_told_by(id).next().is_some() {
                let hint = format!(
                    "{} Scratches beneath it show where something was hidden. It is on her map.",
                    glyph::MAP_PIN
                );
                widgets::text(ui, hint, BODY, theme::FOCUS);
            }
        }),
        _ => None,
    }
}

fn trader(screen: Screen, ui: &mut Ui, wares: &[(Ref<Good>, Amount)]) {
    let Screen { hud, view, .. } = screen;
    let shared = view.game.rules;
    let coin = &view.game.rules[*view.rules.loot.coin].name;
    if view.rules.loot.stock.is_some() && tabs(ui, &["Goods, and selling", "Gear for sale"], |_, _| {}) == 1 {
        return stock(screen, ui);
    }
    ui.horizontal_wrapped(|ui| {
        for (good, price) in wares {
            hud.icon(ui, hud.icon_of(&shared.goods, **good), 26.0);
            let name = &shared[**good].name;
            Button::new(format!("Buy {name} for {}", price.get())).named(format!("Buy {name}")).gives(
                hud,
                ui,
                Act::Buy(**good).into(),
            );
        }
    });
    ui.separator();
    inventory::draw(screen, ui, |ui, slot| {
        let price = view.roll_in(slot).map_or(0, |roll| roll.price(view.rules));
        Button::new(format!("Sell for {price} {coin}")).named("Sell").look(Look::Primary).gives(
            hud,
            ui,
            Act::Sell(slot).into(),
        );
        let is_lowest = |slot| {
            view.game.slot(slot).spare().is_some() && view.roll_in(slot).is_some_and(|roll| roll.tier.index() == 0)
        };
        let lowest: Vec<_> = view.game.slots().map(|(slot, _)| slot).filter(|&slot| is_lowest(slot)).collect();
        if lowest.len() > 1
            && Button::new(format!("Sell {} {} pieces", lowest.len(), view.rules.loot.tiers[Id::new(0)].name)).show(ui)
        {
            for slot in lowest {
                hud.send(Command::Give(Act::Sell(slot).into()));
            }
        }
    });
}

/// A row of buttons of which one is lit. Returns its index. `beside` adds to the row.
pub(super) fn tabs(ui: &mut Ui, names: &[&str], beside: impl FnOnce(&mut Ui, usize)) -> usize {
    let key = ui.id().with(names[0]);
    let mut chosen = ui.data(|data| data.get_temp(key)).unwrap_or(0);
    widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| {
        for (index, name) in names.iter().enumerate() {
            if Button::new(*name).lit(index == chosen).show(ui) {
                chosen = index;
            }
        }
        beside(ui, chosen);
    });
    ui.data_mut(|data| data.insert_temp(key, chosen));
    chosen
}

fn stock(screen: Screen, ui: &mut Ui) {
    let Screen { hud, view, .. } = screen;
    let offers = view.gear_for_sale();
    let key = ui.id().with("offer");
    let mut chosen = ui.data(|data| data.get_temp(key)).unwrap_or(0);
    inventory::grid(ui, offers.iter().enumerate().collect(), |ui, (place, offer)| {
        let roll = offer.as_ref().map(|(roll, _)| roll);
        let tile = inventory::tile(screen, ui, &format!("Offer {}", place + 1), roll, place == chosen);
        let price = offer.as_ref().map_or("Sold".into(), |(_, price)| format!("{} {price}", glyph::COINS));
        inventory::caption(ui, &tile, &price, theme::TEXT);
        if tile.clicked() {
            chosen = place;
        }
    });
    ui.data_mut(|data| data.insert_temp(key, chosen));
    widgets::text(ui, "There is new gear at each of her levels.", SMALL, theme::DIM);
    let Some(Some((roll, price))) = offers.get(chosen) else { return };
    let coin = &view.game.rules[*view.rules.loot.coin].name;
    Button::new(format!("Buy for {price} {coin}")).named("Buy the piece").look(Look::Primary).gives(
        hud,
        ui,
        Act::BuyGear(chosen).into(),
    );
    inventory::compare(screen, ui, roll, "For sale");
}

fn stash(screen: Screen, ui: &mut Ui) {
    let Screen { hud, view, .. } = screen;
    let kept: Vec<_> = view.belongings().stash().collect();
    let room = view.rules.loot.stash_slots.get() as usize;
    let mut hovered = None;
    inventory::grid(ui, (0..room.max(kept.len())).collect(), |ui, place| {
        let roll = kept.get(place).copied();
        let tile = inventory::tile(screen, ui, &format!("Stash {}", place + 1), roll, false);
        let Some(roll) = roll else { return };
        let (word, color) = inventory::tier_of(screen, roll);
        inventory::caption(ui, &tile, &word, color);
        hovered = tile.hovered().then_some(roll).or(hovered);
        if tile.clicked() {
            hud.send(Command::Give(Act::Retrieve(place).into()));
        }
    });
    let about = hovered.map(|roll| {
        let effects: Vec<_> = roll.bonuses(view.rules).map(|(stat, amount)| stat.describe(amount)).collect();
        format!("{}: {}", roll.name(view.game.rules, view.rules), effects.join(", "))
    });
    widgets::text(
        ui,
        about.unwrap_or("The stash is above, and her Inventory below. Click a stashed piece to take it.".into()),
        SMALL,
        theme::DIM,
    );
    ui.separator();
    inventory::draw(screen, ui, |ui, slot| {
        Button::new("Stash").look(Look::Primary).gives(hud, ui, Act::Stash(slot).into())
    });
}

fn works(screen: Screen, ui: &mut Ui, building: BuildingId) {
    let Screen { hud, view, .. } = screen;
    let shared = view.game.rules;
    let rules = view.rules;
    let (seals, crafts): (Vec<_>, Vec<_>) = shared.recipes_at(building).partition(|&recipe| shared[recipe].improves);
    let names = ["Craft", "Socket", "Temper"];
    let tab = tabs(ui, &names[..2 + usize::from(rules.loot.temper.is_some())], |ui, tab| {
        let about = [
            &format!("Each is {}, at her level. The work goes on while she is away.", rules[*rules.loot.crafted].name),
            "Choose a piece that is not equipped. The work goes on while she is away.",
            "Raises any piece by one level, at once.",
        ];
        widgets::text(ui, about[tab], SMALL, theme::DIM);
    });
    if tab == 0 {
        return hud::recipe_cards(hud, ui, &crafts, Order::Start, |recipe| view.craft_in_words(recipe));
    }
    let slot = inventory::slots(screen, ui).unwrap_or(Id::new(0));
    if tab == 2 {
        return temper(screen, ui, slot);
    }
    widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| {
        if let Some(roll) = view.roll_in(slot) {
            widgets::text(ui, roll.name(shared, rules), theme::bold(13.0), inventory::tier_of(screen, roll).1);
        }
        if view.game.slot(slot).wearer().is_some() {
            Button::new("Take off").gives(hud, ui, Order::Unequip(slot));
        }
    });
    hud::recipe_cards(hud, ui, &seals, |recipe| Order::Improve { recipe, slot }, |recipe| view.craft_in_words(recipe));
}

fn temper(screen: Screen, ui: &mut Ui, slot: SlotId) {
    let Screen { hud, view, .. } = screen;
    let Some((roll, price)) = view.roll_in(slot).and_then(|roll| Some((roll, view.price_to_temper(roll)?))) else {
        return;
    };
    let order = Act::Temper(slot).into();
    let coin = &view.game.rules[*view.rules.loot.coin].name;
    widgets::blockers(ui, &view.game.blockers(&order), false);
    Button::new(format!("Temper for {price} {coin}"))
        .named("Temper the piece")
        .look(Look::Primary)
        .gives(hud, ui, order);
    ui.columns(2, |columns| {
        inventory::describe(screen, &mut columns[0], roll, "Now");
        inventory::describe(screen, &mut columns[1], &roll.tempered(view.rules), "Tempered");
    });
}

fn board(Screen { hud, view, .. }: Screen, ui: &mut Ui) {
    let body = |ui: &mut Ui, id: BountyId| {
        let bounty = &view.rules[id];
        widgets::text(ui, &view.game.rules[*bounty.quest].name, theme::serif(20.0), theme::INK);
        widgets::text(ui, &bounty.notice, BODY, theme::INK);
        widgets::text(ui, format!("Pays {}, on the spot.", bounty.pays), theme::bold(13.0), theme::INK_DIM);
    };
    let foot = |ui: &mut Ui, id: BountyId| {
        let quest = *view.rules[id].quest;
        match view.game.quest(quest) {
            QuestState::Hidden | QuestState::Failed => {}
            QuestState::Available => Button::verb("Accept", &view.game.rules[quest].name)
                .wide(ui.available_width())
                .gives(hud, ui, Order::Accept(quest)),
            QuestState::Active { .. } => {
                widgets::text(ui, format!("{} Active", glyph::FLAG), theme::bold(14.0), theme::INK_DIM)
            }
            QuestState::Complete => {
                widgets::text(ui, format!("{} Complete", glyph::SEAL_CHECK), theme::bold(14.0), theme::INK_POSITIVE)
            }
        }
    };
    cards(ui, "bounties", 3, &view.rules.story.bounties.ids().collect::<Vec<_>>(), body, foot);
}

/// The respec page.
fn respec(Screen { hud, view, .. }: Screen, ui: &mut Ui) {
    let water = &view.game.rules[*view.rules.loot.lethe].name;
    widgets::text(
        ui,
        format!("One {water} gives back all {} points that she has spent. Her class stays.", view.spent()),
        BODY,
        theme::TEXT,
    );
    widgets::blockers(ui, &view.game.blockers(&Act::Respec.into()), false);
    Button::new("Drink, and forget").look(Look::Primary).gives(hud, ui, Act::Respec.into());
}

fn waypoints(Screen { hud, view, .. }: Screen, ui: &mut Ui) {
    let rules = view.rules;
    for (id, site) in rules.zones.sites.iter().filter(|(_, site)| matches!(site.kind, SiteKind::Waypoint)) {
        let name = &rules[*site.area].name;
        match () {
            () if view.visit().site == Some(id) => {
                widgets::text(ui, format!("{} {name}: she is here", glyph::MAP_PIN), BODY, theme::DIM)
            }
            () if view.has_used(id) => Button::new(format!("Travel to {name}")).wide(ui.available_width()).gives(
                hud,
                ui,
                Act::Travel(id).into(),
            ),
            () => widgets::text(ui, format!("{} Not found yet", glyph::LOCK_SIMPLE), BODY, theme::DIM),
        }
    }
}
