//! Controllers, level scripts and scenarios bundled with Camwheel.
