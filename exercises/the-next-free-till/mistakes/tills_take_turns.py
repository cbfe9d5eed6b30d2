"""Your tills take customers in strict rotation, so someone may wait for a busy till while another
stands idle. Choose the one that is free soonest."""


def leaving_times(minutes, tills):
    return [sum(minutes[i % tills : i + 1 : tills]) for i in range(len(minutes))]
