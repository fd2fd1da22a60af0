class Unit:
    def __init__(self):
        self.state = 0

    def biased(self, a, b, bound):
        return a + b + bound

    def biased_select(self, a, b, register, bound):
        return (a & register | b & ~register) ^ bound

    def remember(self, a):
        self.state = a

    def exchange(self, a):
        old, self.state = self.state, a
        return old
