"""One module a subcommand; a trailing underscore frees a reserved word such as `import`."""
