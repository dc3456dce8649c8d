"""Every action of a host, once. The box, the web and the commands only present these. Pure."""
