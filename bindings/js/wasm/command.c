// The way into the command.
int run_main(int argc, char **argv);

__attribute__((export_name("runCommand"))) int run_command_line(int argc, char **argv)
{
    return run_main(argc, argv);
}
