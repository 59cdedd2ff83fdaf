# Model-written, from the label names and general knowledge, without reading the data.
questions:
  - name: label
    labels:
      - name: anger
        definition: Expresses anger, annoyance or outrage.
        phrases:
          - "I am so angry right now."
          - "This is outrageous and disgusting."
          - "These people are idiots and I hate them."
          - "Worst customer service ever, I am fuming."
          - "Stop being so rude, it is really annoying."
          - "How dare you insult us like that!"
          - "I can't stand liars and bullies."
          - "That referee is a joke, absolutely awful."
        keywords:
          ["angry", "anger", "furious", "fuming", "rage", "outrag*", "hate", "annoy*", "idiot*",
           "insult*", "disgust*", "pissed", "offend*"]
      - name: joy
        definition: Expresses happiness, delight or amusement.
        phrases:
          - "I am so happy today!"
          - "That was hilarious, I can't stop laughing."
          - "I love this so much, it made my day."
          - "Had a wonderful time with my friends."
          - "So excited for tonight!"
          - "Happy birthday, have an amazing day."
          - "Thank you, this is brilliant."
          - "What a great win, I am delighted."
        keywords:
          ["happy", "joy*", "love", "laugh*", "hilarious", "excit*", "amazing", "delight*", "lol",
           "fun", "smil*", "wonderful"]
      - name: optimism
        definition: Expresses hope or encouragement about what is to come.
        phrases:
          - "Things will get better, keep going."
          - "Never give up on your dreams."
          - "Stay positive and believe in yourself."
          - "Every day is a new chance to start again."
          - "Don't let fear or worry hold you back."
          - "I am hopeful about the future."
          - "Have faith, good things are coming."
          - "Failure is just a step on the way to success."
        keywords:
          ["hope*", "optimis*", "positive", "believe", "faith", "never give up", "motivat*",
           "inspir*", "success", "courage"]
      - name: sadness
        definition: Expresses sadness, grief or despair.
        phrases:
          - "I feel so sad and alone."
          - "I can't stop crying."
          - "My depression is really bad today."
          - "I miss you so much it hurts."
          - "Such heartbreaking news, rest in peace."
          - "I am so disappointed and tired of everything."
          - "Feeling down on this gloomy day."
          - "I am anxious and I can't sleep."
        keywords:
          ["sad*", "depress*", "cry*", "tears", "lonely", "miss", "heartbr*", "grie*", "unhappy",
           "gloom*", "despair", "disappoint*", "sorrow"]
