//! Foo's system, trained models and both studies, through the command.

mod classification;
mod foo;

use std::process::Command;

use tempfile::TempDir;

/// A folder to run the command in.
struct Desk(TempDir);

type Rows = Vec<Vec<String>>;

fn rows(tsv: &str) -> Rows {
    tsv.lines().skip(1).map(|line| line.split('\t').map(str::to_string).collect()).collect()
}

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Standard output and standard error of a command that must end with `status`.
    fn run(&self, line: &str, status: i32) -> [String; 2] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_termhood"));
        let output = command.args(line.split(' ')).current_dir(&self.0).output().unwrap();
        let streams = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}: {}", streams[1]);
        streams
    }

    fn table(&self, line: &str) -> Rows {
        rows(&self.run(line, 0)[0])
    }

    fn refuses(&self, line: &str, cause: &str) {
        let [_, message] = self.run(line, 1);
        assert!(message.contains(cause), "{line}: {message}");
    }
}
