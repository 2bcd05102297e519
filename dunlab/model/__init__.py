"""The records that the other layers share: settings, stages, drafts, stats and levels."""
