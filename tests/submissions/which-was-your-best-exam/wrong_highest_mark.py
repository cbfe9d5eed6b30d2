from statistics import fmean, pstdev


def best_exam(yours, everyone):
    exam = max(yours, key=yours.get)
    return exam, (yours[exam] - fmean(everyone[exam])) / pstdev(everyone[exam])
