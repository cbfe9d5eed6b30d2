"""One module for each subcommand. A reserved word takes a trailing underscore: `import_`."""
