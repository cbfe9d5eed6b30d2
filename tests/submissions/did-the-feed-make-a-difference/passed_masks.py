from statistics import mean


def exact_p_value(fed, plain):
    hens, results = fed + plain, []
    for mask in range(2 ** len(hens)):
        if mask.bit_count() == len(fed):
            a = [x for i, x in enumerate(hens) if mask >> i & 1]
            b = [x for i, x in enumerate(hens) if not mask >> i & 1]
            results.append(abs(sum(a) / len(a) - sum(b) / len(b)))
    seen = abs(mean(fed) - mean(plain))
    return len([gap for gap in results if gap >= seen]) / len(results)
