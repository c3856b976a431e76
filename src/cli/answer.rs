//! `testgame answer`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use clap::ValueEnum;

use super::{Failure, Setup, replay::locate};
use crate::{
    app::GAMES,
    platform::terminal,
    playback::{Answers, Decision, Recording},
};

/// Answer a scenario's questions, and decide to continue or stop; the answers stay with the recording
#[derive(clap::Args)]
#[command(after_help = "With no option, it asks each question in turn.\n\n\
    Example:\n  testgame answer latest\n  testgame answer first.rec --answer \"2=Only the Armor.\" --decision continue")]
pub(super) struct Options {
    /// A recording, or `latest` for your last game
    #[arg(value_name = "FILE")]
    recording: PathBuf,
    /// The answer to one question, which count from 1
    #[arg(long, value_name = "NUMBER=TEXT", value_parser = numbered)]
    answer: Vec<(usize, String)>,
    /// Whether the game is worth going on with
    #[arg(long)]
    decision: Option<Decision>,
}

fn numbered(text: &str) -> Result<(usize, String), &'static str> {
    let parts = text.split_once('=').and_then(|(number, text)| Some((number.trim().parse().ok()?, text.into())));
    parts.ok_or("write it as NUMBER=TEXT, such as \"2=Only the Armor.\"")
}

pub(super) fn execute(options: &Options, setup: &Setup) -> Result<(), Failure> {
    setup.refuse_other_rules()?;
    let path = locate(&options.recording)?;
    let shown = path.display();
    let recording = Recording::read(GAMES, &path)?;
    if !recording.is_whole {
        return Err(Failure::Unable(format!(
            "{shown} has no end, so nothing was added: its game is still open, where F4 takes answers, or was cut short"
        )));
    }
    let questions = &recording.rules().goals.questions;
    if let Some((number, _)) = options.answer.iter().find(|(number, _)| !(1..=questions.len()).contains(number)) {
        return Err(Failure::Unable(format!("there is no question {number}; the scenario asks {}", questions.len())));
    }
    let mut answers = recording.answers();
    answers.texts.extend(options.answer.iter().cloned());
    answers.decision = options.decision.or(answers.decision);
    if options.answer.is_empty() && options.decision.is_none() {
        ask(questions, &mut answers)?;
    }
    recording
        .add_answers(&path, &answers)
        .map_err(|error| Failure::Unable(format!("cannot write {shown}: {error}")))?;
    Ok(writeln!(terminal::stdout(), "The answers are in {shown}, and its report shows them.")?)
}

fn ask(questions: &[String], answers: &mut Answers) -> io::Result<()> {
    writeln!(terminal::stdout(), "Enter alone leaves an answer as it is.")?;
    for (number, question) in (1..).zip(questions) {
        let text = reply(&format!("{number}. {question}"), answers.text(number))?;
        answers.texts.extend(text.map(|text| (number, text)));
    }
    while let Some(text) = reply("Continue or stop?", answers.decision.map_or("", Decision::word))? {
        if let Ok(decision) = Decision::from_str(text.trim_end_matches('.'), true) {
            answers.decision = Some(decision);
            break;
        }
    }
    Ok(())
}

/// `None` for an empty line, and at the end of the input.
fn reply(question: &str, earlier: &str) -> io::Result<Option<String>> {
    let mut out = terminal::stdout();
    write!(out, "\n{question}\n{}> ", if earlier.is_empty() { String::new() } else { format!("({earlier})\n") })?;
    out.flush()?;
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    Ok(Some(line.trim().to_owned()).filter(|line| !line.is_empty()))
}
