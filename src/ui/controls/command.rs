//! Everything that a key, a click or a HUD button can ask for.

use bevy::prelude::*;

use super::{PlayerRole, Pointer, refusal::Attempt};
use crate::{
    data::Ticks,
    playback::{Answers, RecordedEvent, Recorder, Session},
    sim::{Blocker, Custom, Entry, Fact, Game, Order, SkillId, UnitId},
    ui::{
        Archive, Edits, FightReports, LoadRequest, Pace, Questionnaire, Replay, Saves, Settings, archive,
        camera::GameCamera,
        game_ui_of, menu, saves,
        selection::{Aim, Aiming, Focus, Selection, flag_to_aim},
        sound,
    },
};

#[derive(Debug, Clone, PartialEq)]
pub enum Command {
    /// Gives an order, asking for confirmation first if it would lose something for good.
    Give(Order),
    /// Says yes to the open question.
    Confirm,
    Dismiss,
    Select(Vec<UnitId>),
    ToggleUnits(Vec<UnitId>),
    AssignGroup(usize),
    Inspect(Focus),
    /// Starts aiming, and selects the unit that it is aimed from.
    Aim(Aim),
    /// A Skill's key, which needs its Hero to be selected.
    ReadySkill(SkillId),
    /// The Flag's key.
    ReadyFlag,
    /// The click that ends aiming, unless it is refused.
    ConfirmAim(Result<Order, Blocker>),
    /// Closes the first that is open of: a note, a drag, aiming, a question, a sheet, the contextual panel.
    Close,
    ClosePanel,
    Toggle(Sheet),
    LookAt(Vec2),
    LookAtUnits(Vec<UnitId>),
    LookAtYard,
    TogglePause,
    Speed(f32),
    ToggleFullScreen,
    /// Shows the fight report with this index.
    ShowFight(usize),
    /// Opens a note, or changes its text.
    WriteNote(String),
    /// Closes the open note and adds it to the recording.
    CloseNote,
    /// Replaces the answers on the sheet of questions.
    Answer(Answers),
    Seek(Ticks),
    /// Restarts with the edited data files.
    Restart,
    /// Starts the same scenario afresh, once the game is over.
    PlayAgain,
    /// Writes the report of a game that is over, and opens it in the browser.
    OpenReport,
    DismissEdit,
    DismissWarning,
    /// Saves this game, and opens another.
    Switch(LoadRequest),
    Menu(menu::Request),
    /// A game-specific command, handled by `GameUi::perform`.
    Custom(Custom),
}

/// The overlays that are open above the world.
#[derive(Resource, Default)]
pub struct Sheets {
    pub open: Option<Sheet>,
    pub question: Option<Confirmation>,
    /// The text of the note being typed.
    pub note: Option<String>,
    /// The game has a sheet of its own open, which pauses the simulation.
    pub holds_time: bool,
}

impl Sheets {
    /// Whether keys are for typing, and not for commands.
    pub fn takes_text(&self) -> bool {
        self.note.is_some() || self.open == Some(Sheet::Questions)
    }

    /// Whether no key reaches the game.
    pub fn takes_keys(&self) -> bool {
        self.takes_text() || self.open == Some(Sheet::Menu)
    }

    /// Whether an open overlay pauses the simulation.
    pub fn pauses_game(&self) -> bool {
        self.takes_keys() || self.holds_time || self.question.as_ref().is_some_and(Confirmation::ends_game)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sheet {
    Chain,
    Controls,
    Fight,
    Log,
    /// The scenario's questions to its designer.
    Questions,
    /// It covers the whole window, and takes every key and click.
    Menu,
    /// The result of a game that is over.
    End,
}

/// What confirming a question does.
pub enum Answer {
    Give(Order),
    /// Restarts with the edited data files.
    Restart,
    Quit,
    Menu(menu::Deed),
}

/// A confirmation dialog, shown before something is lost.
pub struct Confirmation {
    pub answer: Answer,
    pub question: String,
    pub loss: String,
    /// The label of the confirm button.
    pub yes: &'static str,
}

impl Confirmation {
    /// Whether confirming quits or restarts. Such a question pauses the game and is shown above all else.
    pub fn ends_game(&self) -> bool {
        !matches!(self.answer, Answer::Give(_))
    }

    fn needed_for(world: &World, order: &Order) -> Option<Self> {
        let game = Game::of(world);
        let rules = game.rules;
        let stranded = game.quest_stranded_by(order).map(|quest| {
            format!(
                "Too little would be left for the {} ({}), so it could never be completed.",
                rules[quest].name,
                rules.task_of(quest)
            )
        });
        let (question, loss, yes) = match *order {
            Order::Start(recipe) => (format!("Start {}?", rules[recipe].name), stranded?, "Start anyway"),
            Order::Place { building, .. } => {
                (format!("Place the {}?", rules[building].name), stranded?, "Place anyway")
            }
            Order::Discard(slot) => (
                format!("Discard the {} in slot {}?", rules[game.slot(slot).item()?].name, slot.number()),
                format!("It is gone for good, and nothing is refunded. {}", stranded.unwrap_or_default()),
                "Discard it",
            ),
            Order::Custom(ref own) => return game_ui_of(world).question(world, own).filter(|_| game.allows(order)),
            _ => return None,
        };
        game.allows(order).then(|| Self { answer: Answer::Give(order.clone()), question, loss, yes })
    }
}

/// Carries out the user's command, as far as their [`PlayerRole`] allows.
pub fn perform(world: &mut World, command: Command) {
    let is_play = matches!(
        command,
        Command::Give(_) | Command::Aim(_) | Command::ReadySkill(_) | Command::ReadyFlag | Command::WriteNote(_)
    );
    match *world.resource::<PlayerRole>() {
        PlayerRole::InputIgnored => {}
        PlayerRole::Spectator if is_play => {
            let blocker =
                Blocker::new("You are watching this game, and cannot change it.", "Start a game of your own to play.");
            // Bypasses the session, whose recording must hold only the pilot's game.
            world.send_event(Entry { at: Game::of(world).now(), fact: Fact::Refused(vec![blocker]) });
        }
        PlayerRole::Player | PlayerRole::Spectator => carry_out(world, command),
    }
}

pub fn carry_out(world: &mut World, command: Command) {
    match command {
        Command::Give(order) => _ = give_or_ask(world, &order),
        Command::Confirm => match world.resource_mut::<Sheets>().question.take().map(|question| question.answer) {
            Some(Answer::Give(order)) => _ = give(world, &order),
            Some(Answer::Restart) => accept_edit(world),
            Some(Answer::Menu(deed)) => menu::carry_out(world, deed),
            Some(Answer::Quit) => _ = world.send_event(AppExit::Success),
            None => {}
        },
        Command::Dismiss => world.resource_mut::<Sheets>().question = None,
        Command::Select(units) => change_selection(world, |selection| selection.select(units)),
        Command::ToggleUnits(units) => change_selection(world, |selection| selection.toggle(&units)),
        Command::AssignGroup(group) => world.resource_mut::<Selection>().assign(group),
        Command::Inspect(focus) => {
            world.resource_mut::<Sheets>().open = None;
            change_selection(world, |selection| selection.focus = Some(focus));
        }
        Command::Aim(aim) => start_aiming(world, aim),
        Command::ReadySkill(skill) => {
            if !Attempt::Skill(skill).refuse_if_blocked(world) {
                start_aiming(world, Aim::Cast(skill));
            }
        }
        Command::ReadyFlag => match flag_to_aim(world) {
            Ok(aim) => start_aiming(world, aim),
            Err(_) => _ = Attempt::Flag.refuse_if_blocked(world),
        },
        Command::ConfirmAim(Ok(order)) => {
            // Aiming goes on while orders are being queued.
            if give_or_ask(world, &order) && !matches!(order, Order::Then(_)) {
                world.resource_mut::<Aiming>().0 = None;
            }
        }
        Command::ConfirmAim(Err(blocker)) => _ = Attempt::Click(blocker).refuse_if_blocked(world),
        Command::Close => close(world),
        Command::ClosePanel => change_selection(world, |selection| {
            if selection.focus.take().is_none() {
                selection.select(Vec::new());
            }
        }),
        Command::Toggle(sheet) => {
            let open = &mut world.resource_mut::<Sheets>().into_inner().open;
            *open = (*open != Some(sheet)).then_some(sheet);
            if sheet == Sheet::Fight {
                world.resource_mut::<FightReports>().fresh_since = None;
            }
            // A tall contextual panel would lie under the sheet.
            change_selection(world, |selection| selection.focus = None);
        }
        Command::LookAt(point) => world.resource_mut::<GameCamera>().look_at(point),
        Command::LookAtUnits(units) => {
            if let Some(middle) = Game::of(world).middle_of(units) {
                let mut view = world.resource_mut::<GameCamera>();
                view.look_at(middle);
                view.follows = true;
            }
        }
        Command::LookAtYard => world.resource_mut::<GameCamera>().go_home(),
        Command::TogglePause => world.resource_mut::<Pace>().paused ^= true,
        Command::Speed(speed) => *world.resource_mut() = Pace { paused: false, speed },
        Command::ShowFight(index) => world.resource_mut::<FightReports>().shown = index,
        Command::WriteNote(text) if world.contains_resource::<Recorder>() => {
            world.resource_mut::<Sheets>().note = Some(text)
        }
        Command::WriteNote(_) => {
            let cause = "A note goes into the recording, and this game is not being recorded.";
            Session::in_window(world).refuse(vec![Blocker::new(cause, "Start a game that is.")]);
        }
        Command::CloseNote => _ = close_note(world),
        Command::Answer(answers) => world.resource_mut::<Questionnaire>().typed = answers,
        Command::Seek(to) => {
            if let Some(mut replay) = world.get_resource_mut::<Replay>() {
                replay.seek(to);
            }
        }
        Command::Restart => match world.resource::<Edits>().loss(Game::of(world)) {
            Some(loss) => {
                let question = "Restart with your edits?".into();
                let question = Confirmation { answer: Answer::Restart, question, loss, yes: "Restart anyway" };
                world.resource_mut::<Sheets>().question = Some(question);
            }
            None => accept_edit(world),
        },
        Command::PlayAgain if world.contains_resource::<Saves>() => {
            saves::switch(world, LoadRequest::New(Game::of(world).rules.seed));
        }
        Command::PlayAgain => world.resource_mut::<Edits>().wants_fresh_game = true,
        Command::OpenReport => {
            if let Some(recording) = Archive::recording(world) {
                archive::open_report(world, recording);
            }
        }
        Command::DismissEdit => world.resource_mut::<Edits>().is_dismissed = true,
        Command::Switch(request) => saves::switch(world, request),
        Command::Custom(own) => game_ui_of(world).perform(world, &own),
        Command::DismissWarning => saves::dismiss_warning(world),
        Command::ToggleFullScreen => world.resource_mut::<Settings>().full_screen ^= true,
        Command::Menu(request) => menu::perform(world, request),
    }
}

fn accept_edit(world: &mut World) {
    let mut edits = world.resource_mut::<Edits>();
    edits.is_accepted = true;
    edits.is_dismissed = false;
}

/// Gives the order, unless it would lose something for good, which the player must confirm. False if it is refused.
fn give_or_ask(world: &mut World, order: &Order) -> bool {
    let Some(question) = Confirmation::needed_for(world, order) else { return give(world, order) };
    world.resource_mut::<Sheets>().question = Some(question);
    true
}

/// Returns whether the order was accepted. A refusal goes to the journal, where the HUD finds it.
fn give(world: &mut World, order: &Order) -> bool {
    // An open question was about the game as it stood before this order.
    use Order::*;
    if matches!(order, Start(_) | Use { .. } | Improve { .. } | Cancel(_) | Discard(_) | Deploy { .. } | Custom(_)) {
        world.resource_mut::<Sheets>().question = None;
    }
    let given = Session::in_window(world).give(order);
    if given.is_ok() && matches!(order, Stop(_) | Hold(_)) {
        sound::play(world, "order");
    }
    given.map_err(|blockers| Attempt::Order(order.clone()).was_refused(world, blockers)).is_ok()
}

/// Returns whether a note was open. An empty note is still recorded, to mark the moment.
fn close_note(world: &mut World) -> bool {
    let note = world.resource_mut::<Sheets>().note.take();
    note.map(|text| Session::in_window(world).note(RecordedEvent::Note(text.trim().into()))).is_some()
}

fn change_selection(world: &mut World, change: impl FnOnce(&mut Selection)) {
    change(&mut world.resource_mut());
    world.resource_mut::<Aiming>().0 = None;
}

fn start_aiming(world: &mut World, aim: Aim) {
    if Attempt::Aim(aim).refuse_if_blocked(world) {
        return;
    }
    let unit = aim.unit(Game::of(world));
    change_selection(world, |selection| match unit {
        Some(unit) if !selection.has(unit) => selection.select(vec![unit]),
        _ => selection.focus = None,
    });
    if matches!(aim, Aim::Place(_)) {
        world.resource_mut::<GameCamera>().go_home_if_away();
    }
    world.resource_mut::<Sheets>().open = None;
    world.resource_mut::<Aiming>().0 = Some(aim);
}

fn close(world: &mut World) {
    let closed = close_note(world)
        || world.resource_mut::<Pointer>().grabbed.take().is_some()
        || world.resource_mut::<Aiming>().0.take().is_some()
        || world.resource_mut::<Sheets>().question.take().is_some()
        || world.resource_mut::<Sheets>().open.take().is_some();
    if !closed {
        perform(world, Command::ClosePanel);
    }
}
