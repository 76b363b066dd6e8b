//! Lasting work: a folder of settings, processed documents and decisions.
