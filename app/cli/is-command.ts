/** Whether a first argument asks for the command line, and not for the window. */
export const isCommand = (argument = '') =>
  /^(?:diff|upgrades|outdated|log|source|-h|--help|-V|--version)$/.test(argument);
