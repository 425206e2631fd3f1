from throng.dice.pool import Pool
from throng.dice.requests import GM, Answer


def run(case):
    faces = tuple(case["faces"])
    pool = Pool("pool", "Pool", GM, len(faces), case["difficulty"], case["specialty"], case["willpower"])
    score = pool.read(Answer(faces=faces))
    return {"successes": score.successes, "botch": score.botch}
