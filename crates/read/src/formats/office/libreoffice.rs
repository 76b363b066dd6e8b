//! DOC and PPT, which an installed LibreOffice converts. No Rust library reads them without losing text.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::bytes::decode;
use crate::content::OldFormat;
use crate::error::{Result, damaged, over_limit, unreadable};
use crate::limits::CONVERSION_SECONDS;

/// Where the program is looked for: on the path, and where macOS and Windows install it.
const PROGRAMS: [&str; 4] = [
    "soffice",
    "libreoffice",
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
];

/// Keeps a document from running macros, and from loading the pictures that it links to.
const SETTINGS: &str = r#"<?xml version="1.0"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry"><item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="DisableMacrosExecution"><value>true</value></prop>
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
</item></oor:items>"#;

const ESCAPED_IN_URL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.');
const POLL: Duration = Duration::from_millis(20);

/// The bytes of the same document as DOCX or PPTX.
pub(crate) fn convert(format: OldFormat, bytes: &[u8]) -> Result<Vec<u8>> {
    let (old, new) = if format == OldFormat::Word { ("doc", "docx") } else { ("ppt", "pptx") };
    let no_room = |error| unreadable(format!("no temporary folder to convert it in ({error}); set TMPDIR"));
    let folder = tempfile::tempdir().map_err(no_room)?;
    let (input, profile) =
        (folder.path().join("document").with_extension(old), folder.path().join("profile"));
    // A profile of its own lets it run beside a LibreOffice that the user has open.
    fs::create_dir_all(profile.join("user"))
        .and_then(|()| fs::write(profile.join("user/registrymodifications.xcu"), SETTINGS))
        .and_then(|()| fs::write(&input, bytes))
        .map_err(no_room)?;
    wait(start(&input, &profile, new)?)?;
    let cause = "LibreOffice cannot open it; it may have a password";
    decode::read_all(File::open(input.with_extension(new)).map_err(|_| damaged(&old.to_uppercase(), cause))?)
}

fn start(input: &Path, profile: &Path, extension: &str) -> Result<Child> {
    let profile = profile.to_string_lossy().replace('\\', "/");
    let profile = utf8_percent_encode(profile.trim_start_matches('/'), ESCAPED_IN_URL);
    for program in PROGRAMS {
        let mut command = Command::new(program);
        command.arg(format!("-env:UserInstallation=file:///{profile}"));
        command.args(["--headless", "--norestore", "--convert-to", extension, "--outdir"]);
        command.arg(input.parent().unwrap_or(input)).arg(input);
        match command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn() {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            started => {
                return started.map_err(|error| unreadable(format!("LibreOffice does not start ({error})")));
            }
        }
    }
    Err(unreadable(format!(
        "this old Office format needs LibreOffice, which is not installed; install it, or save the file as {}",
        extension.to_uppercase()
    )))
}

fn wait(mut child: Child) -> Result {
    let started = Instant::now();
    while child.try_wait()?.is_none() {
        if started.elapsed().as_secs() >= CONVERSION_SECONDS {
            child.kill().and_then(|()| child.wait())?;
            return Err(over_limit(format!(
                "LibreOffice took over the limit of {CONVERSION_SECONDS} seconds; save it as DOCX or PPTX"
            )));
        }
        std::thread::sleep(POLL);
    }
    Ok(())
}
