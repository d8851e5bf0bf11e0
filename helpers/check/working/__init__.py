"""A student's working: text → statements → claims → the worlds in which they hold → a reply."""
