//! The designer's answers to the scenario's questions, from the sheet in which he types them to the recording.

use bevy::prelude::*;

use super::{
    ResetOnRestart,
    controls::{Sheet, Sheets},
};
use crate::playback::{Answers, Session};

pub(super) fn plugin(app: &mut App) {
    let is_closed = |sheets: Res<Sheets>| sheets.open != Some(Sheet::Questions);
    let has_news = |questionnaire: Res<Questionnaire>| questionnaire.typed != questionnaire.recorded;
    app.reset_on_restart::<Questionnaire>().add_systems(PostUpdate, record.run_if(is_closed.and(has_news)));
}

#[derive(Resource, Default)]
pub struct Questionnaire {
    pub typed: Answers,
    recorded: Answers,
}

pub(super) fn record(world: &mut World) {
    let Questionnaire { typed, recorded } = world.resource_mut::<Questionnaire>().into_inner();
    for event in typed.since(&std::mem::replace(recorded, typed.clone())) {
        Session::in_window(world).note(event);
    }
}
