//! A goal as text: `outcome:cycle,period:4,loss:max:0.01`. It is met when all of its conditions hold at once.

use crate::experiment::Model;
use crate::scene::LAST_STEP;
use crate::setting::{as_number, spelled};
use crate::view::{protocol, short};
use crate::{Error, Experiment, Outcome, Reading, Result, Run, Value, link};

const MAX_CONDITIONS: usize = 12;
const OUTCOMES: [&str; 4] = ["running", "settled", "cycle", "diverged"];
/// What every experiment has, unless a reading or a setting of its own takes the name.
const COMMON: [(&str, &str); 4] = [
    ("outcome", "running, settled, cycle or diverged"),
    ("verdict", "The short name of what the status says."),
    ("period", "The length of the cycle, and 1 once settled."),
    ("step", "The number of steps taken."),
];
/// Numbers this close, relative to their size, count as equal. Some models compute in single precision.
const TOLERANCE: f64 = 1e-6;

#[derive(Clone, Debug)]
pub struct Challenge {
    /// In its plain spelling.
    pub text: String,
    conditions: Vec<Condition>,
}

#[derive(Clone, Debug)]
struct Condition {
    name: &'static str,
    source: Source,
    test: Test,
    wanted: Value,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Source {
    /// Every value of a reading.
    Reading,
    Item(u32),
    Count,
    Setting,
    Common,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Test {
    Is,
    Not,
    Min,
    Max,
}

protocol! {
    pub struct ChallengeReport {
        pub text: String,
        pub solved: bool,
        pub conditions: Vec<ConditionReport>,
    }

    pub struct ConditionReport {
        pub text: String,
        pub help: &'static str,
        pub met: bool,
        pub now: String,
    }

    /// Something that a condition can be about.
    pub struct Subject {
        pub name: &'static str,
        pub help: &'static str,
        /// Its present value, or its first, as a condition spells it.
        pub now: String,
        pub is_list: bool,
        /// Whether it goes down as the run goes on, as an error does, so that a goal would be an upper bound.
        pub falls: bool,
    }
}

fn names(experiment: &'static Experiment) -> impl Iterator<Item = (&'static str, &'static str, Source)> {
    let readings = experiment.readings.iter().map(|&(name, help)| (name, help, Source::Reading));
    let settings = experiment.settings_and_seed().map(|it| (it.key, it.help, Source::Setting));
    readings.chain(settings).chain(COMMON.map(|(name, help)| (name, help, Source::Common)))
}

/// What the conditions of a challenge for this run can be about, with the common ones first.
/// `earlier` and `later` are two moments of it.
pub fn subjects(run: &Run, [earlier, later]: [&Run; 2]) -> Vec<Subject> {
    let mut subjects: Vec<Subject> = vec![];
    let mut common = 0;
    for (name, help, source) in names(run.experiment()) {
        let Ok(values) = values(name, source, run) else { continue };
        let now =
            values.items("").ok().and_then(|mut items| items.next()).map_or(String::new(), |first| written(&first));
        if subjects.iter().all(|subject| subject.name != name) {
            let readings = (earlier.read(name), later.read(name));
            let falls =
                matches!(readings, (Ok(Reading::Number(earlier)), Ok(Reading::Number(later))) if later < earlier);
            subjects.push(Subject { name, help, now, is_list: values.count() > Some(1), falls });
            common += usize::from(source == Source::Common);
        }
    }
    subjects.rotate_right(common);
    subjects
}

/// Commas part the conditions, so a list has slashes.
fn written(value: &Value) -> String {
    spelled(value).replace(',', "/")
}

fn is_text(name: &str) -> Error {
    Error::Refused(format!("A challenge cannot be about {name}, which is text."))
}

/// A list, which is empty while the run has no such value.
fn values(name: &str, source: Source, run: &Run) -> Result<Value> {
    let one = |value: Value| Ok(Value::from_iter([value]));
    let numbers = || match run.read(name) {
        Ok(Reading::Text(_)) => Err(is_text(name)),
        reading => Ok(reading.map(Reading::into_numbers).unwrap_or_default()),
    };
    match source {
        Source::Reading => Ok(numbers()?.into()),
        Source::Item(index) => Ok(Vec::from_iter(numbers()?.get(index as usize).copied()).into()),
        Source::Count => one(numbers()?.len().into()),
        Source::Setting => one(run.get(name)?),
        Source::Common => {
            let status = run.status();
            let (outcome, period) = match status.outcome {
                Outcome::Running => (0, None),
                Outcome::Settled => (1, Some(1)),
                Outcome::Cycle(period) => (2, Some(period)),
                Outcome::Diverged => (3, None),
            };
            match name {
                "outcome" => one(OUTCOMES[outcome].into()),
                "verdict" => one(status.verdict.name.replace(' ', "-").as_str().into()),
                "period" => Ok(period.map(Value::from).into_iter().collect()),
                _ => one(status.step.into()),
            }
        }
    }
}

impl Challenge {
    /// An empty text is no challenge.
    pub fn read(text: &str, experiment: &'static Experiment) -> Result<Option<Self>> {
        let fields = text.split(',').map(str::trim).filter(|field| !field.is_empty());
        let (mut conditions, mut spellings) = (vec![], vec![]);
        for field in fields {
            if conditions.len() == MAX_CONDITIONS {
                return Err(Error::invalid("challenge", &text, &format!("up to {MAX_CONDITIONS} conditions")));
            }
            let condition = Condition::read(field, experiment)?;
            spellings.push(condition.spelled());
            conditions.push(condition);
        }
        Ok((!conditions.is_empty()).then(|| Self { text: spellings.join(","), conditions }))
    }

    /// Only a model knows which of its readings are text.
    pub(crate) fn check(&self, model: &dyn Model) -> Result<()> {
        let mut read = self.conditions.iter().filter(|it| !matches!(it.source, Source::Setting | Source::Common));
        read.find(|it| matches!(model.read(it.name), Some(Reading::Text(_)))).map_or(Ok(()), |it| Err(is_text(it.name)))
    }

    pub fn report(&self, run: &Run) -> Result<ChallengeReport> {
        let conditions: Vec<_> = self.conditions.iter().map(|it| it.report(run)).collect::<Result<_>>()?;
        Ok(ChallengeReport { text: self.text.clone(), solved: conditions.iter().all(|it| it.met), conditions })
    }
}

impl Condition {
    fn read(field: &str, experiment: &'static Experiment) -> Result<Self> {
        let (subject, test, value) = match Vec::from_iter(field.split(':').map(str::trim).take(4))[..] {
            [subject, value] => (subject, Test::Is, value),
            [subject, "not", value] => (subject, Test::Not, value),
            [subject, "min", value] => (subject, Test::Min, value),
            [subject, "max", value] => (subject, Test::Max, value),
            _ => {
                let forms = "name:value, name:not:value, name:min:value or name:max:value";
                return Err(Error::invalid("A condition", &Value::from(field), forms));
            }
        };
        let (name, part) = subject.split_once('.').map_or((subject, None), |(name, part)| (name, Some(part)));
        let unknown = || Error::unknown("subject for a challenge", subject, names(experiment).map(|it| it.0));
        let (name, _, source) = names(experiment).find(|it| it.0 == name).ok_or_else(unknown)?;
        let source = match (source, part) {
            (_, None) => source,
            (Source::Reading, Some("count")) => Source::Count,
            (Source::Reading, Some(index)) => Source::Item(index.parse().map_err(|_| unknown())?),
            _ => return Err(unknown()),
        };
        let given = Value::from(value);
        let setting = experiment.settings_and_seed().find(|it| it.key == name);
        let wanted = match (source, name) {
            (Source::Setting, _) => setting.ok_or_else(unknown)?.check(&value.replace('/', ",").as_str().into())?,
            (Source::Common, "outcome") if OUTCOMES.contains(&value) => given,
            (Source::Common, "outcome") => return Err(Error::unknown("outcome", value, OUTCOMES)),
            (Source::Common, "verdict") => {
                let word = Some(value.to_ascii_lowercase().replace(' ', "-")).filter(|word| link::is_word(word));
                word.ok_or_else(|| Error::invalid(name, &given, "the name of a verdict"))?.as_str().into()
            }
            (Source::Common, _) => as_number(&given).whole(name, u32::from(name == "period")..=LAST_STEP)?.into(),
            _ => as_number(&given).real(subject, -1e12..=1e12)?.into(),
        };
        if matches!(test, Test::Min | Test::Max) && !matches!(wanted, Value::Number(_)) {
            return Err(Error::Refused(format!("{name} is not a number, so it has no min or max.")));
        }
        Ok(Self { name, source, test, wanted })
    }

    fn spelled(&self) -> String {
        let part = match self.source {
            Source::Item(index) => format!(".{index}"),
            Source::Count => ".count".into(),
            _ => String::new(),
        };
        let test = ["", "not:", "min:", "max:"][self.test as usize];
        format!("{}{part}:{test}{}", self.name, written(&self.wanted))
    }

    fn holds_for(&self, value: &Value) -> bool {
        let (&Value::Number(value), &Value::Number(wanted)) = (value, &self.wanted) else {
            return (*value == self.wanted) == (self.test == Test::Is);
        };
        let (gap, slack) = (value - wanted, TOLERANCE * wanted.abs());
        match self.test {
            Test::Is => gap.abs() <= slack,
            Test::Not => gap.abs() > slack,
            Test::Min => gap >= -slack,
            Test::Max => gap <= slack,
        }
    }

    fn report(&self, run: &Run) -> Result<ConditionReport> {
        let values = values(self.name, self.source, run)?;
        let (count, passing) = (values.count().unwrap_or(0), values.items("")?.filter(|it| self.holds_for(it)).count());
        let setting = run.experiment().settings.iter().find(|it| it.key == self.name && self.source == Source::Setting);
        let name = setting.map_or(self.name, |setting| setting.label);
        // Shares are shown as their sliders show them.
        let shown = |value: &Value, spell: fn(f64) -> String| match *value {
            Value::Number(share) if setting.is_some_and(|it| it.unit == "%") => short(100.0 * share) + "%",
            Value::Number(number) => spell(number),
            _ => spelled(value),
        };
        let subject = match self.source {
            Source::Item(index) => format!("{name}[{index}]"),
            Source::Count => format!("the length of {name}"),
            _ if count > 1 => format!("each value of {name}"),
            _ => name.into(),
        };
        let test = ["", "not ", "at least ", "at most "][self.test as usize];
        Ok(ConditionReport {
            text: format!("{subject} is {test}{}", shown(&self.wanted, |number| number.to_string().replace('-', "−"))),
            help: names(run.experiment()).find(|it| it.0 == self.name).map_or("", |it| it.1),
            met: count > 0 && passing == count,
            now: match count {
                0 => "none".into(),
                1 => shown(&values.item(0), short),
                _ => format!("{passing} of {count}"),
            },
        })
    }
}
