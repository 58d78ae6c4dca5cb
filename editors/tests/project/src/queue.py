# Messages wait here until a worker takes them.
def take(queue):
    return queue.pop()
