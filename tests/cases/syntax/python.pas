def search(k):
    for i in range(4):
        search(k + 1)
