"""What termhood raises. Each message names the cause and what to do."""


class Error(Exception):
    """The base of termhood's exceptions."""


class FileError(Error):
    """A file or folder could not be used."""


class ReadError(FileError):
    """A document, list or model could not be read."""


class MissingFileError(ReadError, FileNotFoundError):
    """A file or folder does not exist."""


class WriteError(FileError):
    """A result could not be written."""


class EmptyCorpusError(Error, ValueError):
    """The source holds no text."""


class SettingError(Error, ValueError):
    """An argument is out of range, or does not go with another."""


class ExamplesError(Error, ValueError):
    """The seeds, decisions or terms given do not allow the job."""


class ProjectError(Error):
    """A project could not be opened or changed."""


class ClusterError(Error):
    """A cluster could not run a step."""
