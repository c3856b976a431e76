//! What `Do(…)` can hold in a script or a recording. These names are the format: add to them, but
//! never rename one.

use crate::{
    data::{
        Id, Place,
        files::{Name, Whole},
        written,
    },
    games::campaign::{
        rules::Campaign,
        sim::{Act, PowerSlot},
    },
    sim::{Rules, SlotId},
};

written! {
    #[serde(rename = "Order")]
    enum ScriptOrder {
        Dodge { towards: Place },
        Power { at: Place },
        Ultimate { at: Place },
        Drink,
        Spend(Name),
        Choose(Name),
        Attune(Name),
        Respec,
        Use(Name),
        Answer(Whole),
        Leave,
        Wear(Whole),
        Sell(Whole),
        Buy(Name),
        Stash(Whole),
        Retrieve(Whole),
        Portal,
        Travel(Name),
        Begin(Name),
        Skill { at: Place },
        Strike { towards: Place },
        Walk { to: Place },
        Take { at: Place },
        BuyGear(Whole),
        Temper(Whole),
    }
}

impl ScriptOrder {
    pub(super) fn of(shared: &Rules, rules: &Campaign, act: Act) -> Self {
        let counted = |index: usize| Whole(index as u64 + 1);
        let place = Place::from;
        match act {
            Act::Dodge(towards) => Self::Dodge { towards: place(towards) },
            Act::Cast(PowerSlot::Power, at) => Self::Power { at: place(at) },
            Act::Cast(PowerSlot::Ultimate, at) => Self::Ultimate { at: place(at) },
            Act::Cast(PowerSlot::Skill, at) => Self::Skill { at: place(at) },
            Act::Strike(towards) => Self::Strike { towards: place(towards) },
            Act::Walk(to) => Self::Walk { to: place(to) },
            Act::Take(at) => Self::Take { at: place(at) },
            Act::BuyGear(place) => Self::BuyGear(counted(place)),
            Act::Temper(slot) => Self::Temper(counted(slot.index())),
            Act::Drink => Self::Drink,
            Act::Spend(attribute) => Self::Spend(rules.key(attribute).clone()),
            Act::Choose(class) => Self::Choose(rules.key(class).clone()),
            Act::Attune(material) => Self::Attune(rules.key(material).clone()),
            Act::Respec => Self::Respec,
            Act::Use(site) => Self::Use(rules.key(site).clone()),
            Act::Answer(answer) => Self::Answer(counted(answer)),
            Act::Leave => Self::Leave,
            Act::Wear(slot) => Self::Wear(counted(slot.index())),
            Act::Sell(slot) => Self::Sell(counted(slot.index())),
            Act::Buy(good) => Self::Buy(shared.goods.key(good).clone()),
            Act::Stash(slot) => Self::Stash(counted(slot.index())),
            Act::Retrieve(place) => Self::Retrieve(counted(place)),
            Act::Portal => Self::Portal,
            Act::Travel(site) => Self::Travel(rules.key(site).clone()),
            Act::Begin(difficulty) => Self::Begin(rules.key(difficulty).clone()),
        }
    }

    pub(super) fn resolve(&self, shared: &Rules, rules: &Campaign) -> Result<Act, String> {
        /// The highest number of an answer, or of a place in the stash or the stock, that parses. A lower one that
        /// names nothing is refused in play.
        const MOST: usize = 1000;
        let counted = |noun: &str, &Whole(number): &Whole, count: usize| {
            let index = (1..=count as u64).contains(&number).then(|| number as usize - 1);
            index.ok_or_else(|| format!("there is no {noun} {number}; they count from 1 to {count}"))
        };
        let slot = |number| counted("slot", number, shared.inventory_slots).map(|index| -> SlotId { Id::new(index) });
        Ok(match self {
            Self::Dodge { towards } => Act::Dodge(towards.get()),
            Self::Power { at } => Act::Cast(PowerSlot::Power, at.get()),
            Self::Ultimate { at } => Act::Cast(PowerSlot::Ultimate, at.get()),
            Self::Skill { at } => Act::Cast(PowerSlot::Skill, at.get()),
            Self::Strike { towards } => Act::Strike(towards.get()),
            Self::Walk { to } => Act::Walk(to.get()),
            Self::Take { at } => Act::Take(at.get()),
            Self::BuyGear(number) => Act::BuyGear(counted("place in the stock", number, MOST)?),
            Self::Temper(number) => Act::Temper(slot(number)?),
            Self::Drink => Act::Drink,
            Self::Spend(attribute) => Act::Spend(rules.find(attribute)?),
            Self::Choose(class) => Act::Choose(rules.find(class)?),
            Self::Attune(material) => Act::Attune(rules.find(material)?),
            Self::Respec => Act::Respec,
            Self::Use(site) => Act::Use(rules.find(site)?),
            Self::Answer(number) => Act::Answer(counted("answer", number, MOST)?),
            Self::Leave => Act::Leave,
            Self::Wear(number) => Act::Wear(slot(number)?),
            Self::Sell(number) => Act::Sell(slot(number)?),
            Self::Buy(good) => Act::Buy(shared.goods.find(good)?),
            Self::Stash(number) => Act::Stash(slot(number)?),
            Self::Retrieve(number) => Act::Retrieve(counted("place in the stash", number, MOST)?),
            Self::Portal => Act::Portal,
            Self::Travel(site) => Act::Travel(rules.find(site)?),
            Self::Begin(difficulty) => Act::Begin(rules.find(difficulty)?),
        })
    }
}
