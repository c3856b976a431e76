fn main() -> std::process::ExitCode {
    testgame::run()
}
