//! A small Gomocup engine for the tests, which compile it with `rustc` alone.
//!
//! It answers at once with the first free cell. Its arguments are words that each name a habit.

use std::io::{self, BufRead, Write};
use std::process::{Command, exit};
use std::time::Duration;
use std::{env, fs, hint, thread};

struct Fake {
    habits: Vec<String>,
    width: usize,
    taken: Vec<bool>,
    moves: usize,
    ballast: Vec<u8>,
}

fn hang() -> ! {
    // Not for ever, so that a failed test leaves nothing behind.
    thread::sleep(Duration::from_secs(60));
    exit(0)
}

impl Fake {
    fn has(&self, habit: &str) -> bool {
        self.habits.iter().any(|h| h == habit)
    }

    fn value(&self, key: &str) -> Option<&str> {
        self.habits.iter().find_map(|habit| habit.strip_prefix(key)?.strip_prefix(':'))
    }

    fn say(&self, line: &str) {
        print!("{line}{}", if self.has("noisy") { "\r\n" } else { "\n" });
    }

    fn log(&self, key: &str, line: &str) {
        if let Some(path) = self.value(key) {
            let mut file = fs::File::options().append(true).create(true).open(path).unwrap();
            file.write_all(format!("{line}\n").as_bytes()).unwrap();
        }
    }

    fn take(&mut self, text: &str) {
        let numbers: Vec<usize> = text.split(',').map(|n| n.parse().unwrap()).collect();
        self.taken[numbers[1] * self.width + numbers[0]] = true;
    }

    fn start(&mut self, sides: &str) {
        let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
        self.width = width.parse().unwrap();
        self.taken = vec![false; self.width * height.parse::<usize>().unwrap()];
        match () {
            () if self.has("refuse") => self.say("ERROR no such size"),
            () if self.has("mute") => hang(),
            () if self.has("noisy") => self.say("ok"),
            () if self.has("ok-then-hang") => {
                self.say("OK");
                hang()
            }
            () => self.say("OK"),
        }
    }

    fn misbehave(&mut self, habit: &str) {
        match habit {
            "crash" => {
                eprintln!("last words");
                exit(3)
            }
            "hang" => hang(),
            "flood" => while writeln!(io::stdout(), "MESSAGE {:x<200}", "").is_ok() {},
            "flood-errors" => while io::stderr().write_all(&[b'x'; 8192]).is_ok() {},
            "endless-line" => while io::stdout().write_all(&[b'x'; 8192]).is_ok() {},
            "occupied" => self.say("0,0"),
            "off-board" => self.say("-1,99"),
            "huge" => self.say("99999999999999999999999,1"),
            "object" => {
                self.say("ERROR no");
                hang()
            }
            "hog" => self.ballast = hint::black_box(vec![1; 64 << 20]),
            _ => {}
        }
    }

    fn choose(&self) -> String {
        // Scripted cells come first, written as x.y/x.y.
        if let Some(cell) = self.value("play").and_then(|cells| cells.split('/').nth(self.moves)) {
            return cell.replace('.', ",");
        }
        let stride = self.value("stride").map_or(1, |n| n.parse().unwrap());
        let mut cells = (0..self.taken.len()).map(|i| i * stride % self.taken.len());
        let cell = cells.find(|&cell| !self.taken[cell]).unwrap();
        format!("{},{}", cell % self.width, cell / self.width)
    }

    fn play(&mut self) {
        thread::sleep(Duration::from_millis(self.value("sleep").map_or(0, |ms| ms.parse().unwrap())));
        if self.moves == 1 {
            self.habits.clone().iter().for_each(|habit| self.misbehave(habit));
        }
        let cell = self.choose();
        self.moves += 1;
        if self.has("noisy") {
            eprintln!("0,0");
            io::stdout().write_all(b"\xff\xfe not UTF-8\n").unwrap();
            let lines = ["", "ERROR unknown key", "DEBUG 0,0", "1,2,3", "MESSAGE </script><b>\x1b[2J"];
            lines.iter().for_each(|line| self.say(line));
            return self.say(&format!("SUGGEST {cell}"));
        }
        self.value("eval").inspect(|score| self.say(&format!("MESSAGE Depth 3 | Eval {score}")));
        self.take(&cell);
        self.say(&cell);
        if self.has("deaf") {
            hang()
        }
    }

    /// Reads the stones of a SWAP2BOARD, and gives the answer scripted for so many, as in swap2-3:x.y/x.y.
    fn swap2(&self, lines: impl Iterator<Item = String>) {
        let stones = lines.take_while(|line| line != "DONE").count();
        let answer = self.value(&format!("swap2-{stones}")).unwrap_or("UNKNOWN command");
        self.say(&answer.replace('.', ",").replace('/', " "));
    }

    /// Starts a copy of itself that shares its pipes and never ends.
    #[expect(clippy::zombie_processes, reason = "the runner must end it")]
    fn spawn_child(&self) {
        let habits = self.habits.iter().filter(|habit| *habit != "parent");
        Command::new(env::current_exe().unwrap()).args(habits).arg("child").spawn().unwrap();
    }
}

fn main() {
    let habits = env::args().skip(1).collect();
    let mut fake = Fake { habits, width: 0, taken: Vec::new(), moves: 0, ballast: Vec::new() };
    fake.log("pids", &std::process::id().to_string());
    if fake.has("child") {
        fake.misbehave(fake.value("child-does").unwrap_or_default().to_string().as_str());
        hang()
    }
    if fake.has("parent") {
        fake.spawn_child();
    }
    if fake.has("noisy") {
        fake.say("Fake 1.0, the banner");
    }
    let mut lines = io::stdin().lock().lines().map_while(Result::ok);
    while let Some(line) = lines.next() {
        fake.log("log", &line);
        match line.split_once(' ').unwrap_or((&line, "")) {
            ("ABOUT", _) => fake.say(r#"name="Fake", version="1.0""#),
            ("START" | "RECTSTART", sides) => fake.start(sides),
            ("BEGIN" | "DONE", _) => fake.play(),
            ("TURN", cell) => {
                fake.take(cell);
                fake.play();
            }
            ("PLAY", cell) => {
                fake.take(cell);
                fake.say(cell);
            }
            ("SWAP2BOARD", _) => fake.swap2(&mut lines),
            ("END", _) => return,
            ("INFO" | "BOARD", _) => {}
            (stone, _) => fake.take(stone),
        }
    }
}
