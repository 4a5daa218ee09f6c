"""What a column's name says about its role."""

import re

_ID = re.compile(
    r"(.* )?(id|uid|uuid|no|nr|code|zip|zipcode|postcode|phone|rownames|编号|序号|学号)"
    r"|id .*|(row|serial|sample|case|record|account|code|phone|student|ticket) (num|number)"
    r"|(.* )?code number|(user|customer|passenger|patient|student|movie|item|row)id"
    r"|index( level \d)?|idx|transaction|invoice|unnamed \d+"
    r"|.*(编号|序号|学号|工号|卡号|号码|编码|邮编)"
)
_ANY_TARGET = r"(.* )?(target|label)( (class|variable|value))?|outcome|response|y|目标|标签"
_LABELS = (
    _ANY_TARGET,
    r"(.* )?(survived|survival|diagnosis|churn|churned|fraud|spam|attrition|exited|purchased"
    r"|passed|approved|admitted)( .*)?|是否(及格|通过|违约|流失|购买)",
    r"left|class|classes|classification|species|variety|类别|分类",
)
_AMOUNTS = (
    _ANY_TARGET,
    r"(total |monthly |annual )?(sales|profit|revenue|charges|demand|yield|tip)"
    r"|mpg|medv|close|quality|(median )?house value|销量|销售额|利润|产量",
    r"(sale |selling |house )?price|salary|wage|cost|价格|房价|工资",
)


def _words(name: str) -> str:
    """PassengerId and passenger_id both become "passenger id"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def is_id_name(name: str) -> bool:
    return bool(_ID.fullmatch(_words(name)))


def target_rank(name: str, numbers: bool) -> int | None:
    """How plainly the name marks a target, from 0 down; None if it does not."""
    words, patterns = _words(name), _AMOUNTS if numbers else _LABELS
    return next((i for i, pattern in enumerate(patterns) if re.fullmatch(pattern, words)), None)
