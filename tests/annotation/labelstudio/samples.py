"""Model-written samples in the shapes that Label Studio 1.23 gives."""

CONFIG = """<View>
  <Text name="text" value="$review"/>
  <Header value="How does it sound?"/>
  <Choices name="mood" toName="text">
    <Choice value="Good" hint="Mostly praise."/>
    <Choice value="Mixed, or none" alias="mix"/>
  </Choices>
  <View visibleWhen="choice-selected" whenTagName="mood" whenChoiceValue="mix">
    <Choices name="topics" toName="text" choice="multiple">
      <Choice value="Price" alias="cost"/>
      <Choice value="Speed"/>
    </Choices>
  </View>
  <Rating name="stars" toName="text" maxRating="3"/>
  <Labels name="spans" toName="text"><Label value="Brand"/></Labels>
</View>"""


def choices(question, *labels):
    return {"from_name": question, "to_name": "text", "type": "choices", "value": {"choices": list(labels)}}
