"""The projector's page for a whole night."""
