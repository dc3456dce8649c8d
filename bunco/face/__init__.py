"""What passes between the console and the devices: inputs one way, views and sounds the other."""
