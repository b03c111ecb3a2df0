//! An estate as text, and as a Mermaid flowchart.

use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style};
use jiff::Timestamp;
use textwrap::core::display_width;

use super::estate::{Branch, Estate};
use super::row::{Row, State};

const HEADINGS: [&str; 5] = ["STATE", "REASON", "FOR", "OPERATION", "PLAN"];
const GAP: &str = "  ";
const MESSAGE_LINES: usize = 4;

pub struct Layout {
    pub width: usize,
    pub namespaces: bool,
    pub now: Timestamp,
}

pub fn text(estate: &Estate, as_tree: bool, layout: &Layout) -> String {
    let branches: Vec<Branch> =
        if as_tree { estate.tree() } else { estate.rows.values().map(|row| (row, Vec::new())).collect() };
    let lines = Vec::from_iter(
        branches.iter().map(|(row, way)| (stem(way, true) + &layout.title(row), layout.cells(row))),
    );
    let widths: [usize; 5] = std::array::from_fn(|column| {
        let widest = lines.iter().map(|(_, cells)| display_width(&cells[column])).max().unwrap_or(0);
        if widest == 0 { 0 } else { widest.max(HEADINGS[column].len()) }
    });
    let room =
        layout.width.saturating_sub(widths.iter().filter(|it| **it > 0).map(|it| it + GAP.len()).sum());
    let first =
        lines.iter().map(|(title, _)| display_width(title)).max().unwrap_or(0).min(room).max("OBJECT".len());
    let line = |title: &str, cells: [&str; 5], style: Style| {
        let mut line = format!("{title:first$}");
        for (column, (cell, width)) in cells.into_iter().zip(widths).enumerate().filter(|(_, it)| it.1 > 0) {
            let style = if column == 0 { style } else { Style::new() };
            line += &format!(
                "{GAP}{style}{cell}{style:#}{}",
                " ".repeat(width.saturating_sub(display_width(cell)))
            );
        }
        format!("{}\n", line.trim_end())
    };

    // For each object on the way to this one, whether it is not Ready.
    let (mut text, mut troubled) = (line("OBJECT", HEADINGS, Style::new()), Vec::new());
    for (index, ((row, way), (title, cells))) in branches.iter().zip(&lines).enumerate() {
        let has_children = branches.get(index + 1).is_some_and(|(_, next)| next.len() > way.len());
        let margin = stem(way, false) + if has_children { "│ " } else { "  " };
        // A name is never cut, since it is there to be copied.
        let fits = display_width(title) <= first;
        if !fits {
            text += &format!("{title}\n");
        }
        text +=
            &line(if fits { title } else { &margin }, cells.each_ref().map(String::as_str), style(row.state));
        // The object above says it better.
        troubled.resize(way.len(), true);
        let is_explained =
            row.state == State::Waiting && troubled.last() == Some(&true) && row.plan.is_none();
        troubled.push(!row.is_ok());
        if row.state > State::Working && !is_explained {
            text += &message(&row.message, &format!("{margin}  "), layout.width);
        }
    }
    let counts = Vec::from_iter(estate.summary().iter().map(|(state, count)| format!("{count} {state:?}")));
    text + "\n" + &textwrap::fill(&format!("{}.", counts.join(", ")), layout.width) + "\n"
}

pub fn mermaid(estate: &Estate, layout: &Layout) -> String {
    let numbers: BTreeMap<_, _> = estate.rows.keys().zip(0..).collect();
    let mut text = "flowchart TD\n".to_owned();
    for row in estate.rows.values() {
        let reason: String =
            row.reason.chars().filter(|c| c.is_ascii_alphanumeric() && !row.is_ok()).collect();
        let (title, state) = (layout.title(row).replace(['"', '<', '>'], ""), row.state);
        let label = format!("{title}<br>{state:?} {reason}");
        text += &format!("    n{}[\"{}\"]:::{state:?}\n", numbers[&row.key], label.trim_end());
    }
    for (before, after) in estate.edges() {
        text += &format!("    n{} --> n{}\n", numbers[&before.key], numbers[&after.key]);
    }
    for state in estate.summary().into_keys() {
        text += &format!("    classDef {state:?} stroke:{},stroke-width:2px\n", colour(state).1);
    }
    text
}

impl Layout {
    fn title(&self, Row { key, .. }: &Row) -> String {
        let namespace = key.namespace.as_ref().filter(|_| self.namespaces).map(|it| format!("{it}/"));
        printable(&format!("{}/{}{}", key.kind, namespace.unwrap_or_default(), key.name))
    }

    fn cells(&self, row: &Row) -> [String; 5] {
        let plan = row.plan.as_ref().filter(|_| row.operation.is_none());
        [
            format!("{:?}", row.state),
            if row.is_ok() { String::new() } else { printable(&row.reason) },
            row.since.map(|since| self.age(since)).unwrap_or_default(),
            row.operation.map(|(kind, since)| format!("{kind:?} {}", self.age(since))).unwrap_or_default(),
            plan.map(|plan| format!("{:?}", plan.action)).unwrap_or_default(),
        ]
    }

    fn age(&self, since: Timestamp) -> String {
        let seconds = self.now.duration_since(since).as_secs().max(0);
        let units = [(86_400, 'd'), (3_600, 'h'), (60, 'm')];
        let (span, unit) = units.into_iter().find(|(span, _)| seconds >= 2 * span).unwrap_or((1, 's'));
        format!("{}{unit}", seconds / span)
    }
}

/// The lines of the tree before an object, or before the text beneath it.
fn stem(way: &[bool], is_at_object: bool) -> String {
    let part = |(depth, is_last): (usize, &bool)| match (is_at_object && depth + 1 == way.len(), is_last) {
        (true, true) => "└─",
        (true, false) => "├─",
        (false, true) => "  ",
        (false, false) => "│ ",
    };
    way.iter().enumerate().map(part).collect()
}

/// A long one loses its middle: it ends with the cloud's answer, or with what to do.
fn message(text: &str, margin: &str, width: usize) -> String {
    let text = printable(text);
    let options = textwrap::Options::new(width.saturating_sub(display_width(margin)).max(20))
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let mut lines = textwrap::wrap(&text, options);
    if lines.len() > MESSAGE_LINES + 1 {
        lines.splice(MESSAGE_LINES / 2..lines.len() - MESSAGE_LINES / 2, ["...".into()]);
    }
    lines.iter().filter(|line| !line.is_empty()).map(|line| format!("{margin}{line}\n")).collect()
}

/// A cloud's message must not steer the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn colour(state: State) -> (AnsiColor, &'static str) {
    match state {
        State::Ready => (AnsiColor::Green, "green"),
        State::Working => (AnsiColor::Cyan, "teal"),
        State::Waiting | State::Paused | State::Differs => (AnsiColor::Yellow, "orange"),
        State::Failed | State::Stalled | State::Missing => (AnsiColor::Red, "red"),
    }
}

fn style(state: State) -> Style {
    colour(state).0.on_default()
}
