def start(app, setup, entries=()):
    """Begins a game with no question asked, and shows it."""
    app.announce(app.host.start(setup, entries))
    return app.history
