"""Other people's generators and stats. Only an import, a flag or an entry point ever loads one."""
